/** The engine names a fault by its place in the file. The editor names it by its label. */

import { spoken } from "./fields.js";

/** @typedef {import("./types.js").Rack} Rack */

/** @type {Record<string, string>} */
const LABELS = {
  name: "its name",
  description: "what it is like",
  master_level: "master level",
  cv_map: "the CV map",
  modules: "the patch",
  cables: "the patch",
};
/** @type {Record<string, string>} */
const ROW_LABELS = {
  source: "the signal",
  output: "the voltage’s name",
  range: "the lowest and highest",
  curve: "the curve",
  alpha: "the quickness",
};

/** @param {string} refusal @param {Rack} rack the one that was refused */
export function inWords(refusal, rack) {
  const found = refusal.match(/^preset\.(\w+)(?:\[(\d+)\])?\.?([\w.]*): (.*)$/s);
  if (!found) return refusal;
  const [, part, index, key, problem] = found;
  const plainly = problem
    .replace(/^expected/, "must be")
    .replace(/, not null$/, "")
    .replace(/at most (\d+) of (\w+)$/, (_, most, type) => `at most ${most} of ${spoken(type)}`);
  const joint = /^(must|has|holds) /.test(plainly) ? " " : ": ";
  return label(rack, part, index === undefined ? -1 : Number(index), key) + joint + plainly;
}

/** @param {Rack} rack @param {string} part @param {number} index @param {string} key */
function label(rack, part, index, key) {
  const [module, cable, row] = [rack.modules[index], rack.cables[index], rack.cv_map[index]];
  if (part === "listener_sliders") return key;
  if (part === "modules" && module) {
    const knob = key.startsWith("params.") ? `${spoken(key.slice("params.".length))} of ` : "";
    return knob + spoken(module.id);
  }
  if (part === "cables" && cable) return `the cable from ${cable.from} to ${cable.to}`;
  if (part === "cv_map" && row) return `${ROW_LABELS[key] ?? "row"} in row ${index + 1} of the map`;
  return LABELS[part] ?? spoken(part);
}
