// Renders cases.json with the built engine and posts the results back. It needs no driver, so it
// runs in any browser that can be given an address.
import { Engine } from "/static/js/sound/engine.js";

const results = {};
try {
  const cases = await (await fetch("/cases.json")).json();
  const engine = await Engine.load("/engine/");
  for (const [name, { snapshot, seconds }] of Object.entries(cases)) {
    results[name] = (await engine.render(snapshot, seconds)).sha256;
  }
} catch (error) {
  results.error = String(error);
}
await fetch("/results", { method: "POST", body: JSON.stringify(results) });
