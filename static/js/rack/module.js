/** One module's panel: its knobs, the cables that reach it and the cables that leave it. */

import { button, h, idFor, knob, remover, select, spoken } from "./fields.js";
import {
  moduleOf,
  portsOf,
  removeModule,
  SPEAKERS,
  sourcesFor,
  typeOf,
  unusedName,
} from "./patching.js";

/** @typedef {import("./types.js").Bench} Bench */
/** @typedef {import("./types.js").Cable} Cable */

const HEADING = idFor("module");
const UNIT = { min: 0, max: 1 };

/** @param {Bench} bench */
export function modulePanel(bench) {
  const { rack, catalogue, chosen } = bench;
  const module = rack.modules.find(({ id }) => id === chosen);
  const type = typeOf(rack, catalogue, chosen);
  const leaving = rack.cables.filter(({ from }) => moduleOf(from) === chosen);
  const remove = () => bench.change((rack) => removeModule(rack, chosen), HEADING);
  return [
    h("p", { className: "label" }, spoken(module?.type ?? "Output")),
    h("h3", { id: HEADING, tabIndex: -1 }, module ? spoken(chosen) : "speakers"),
    h("p", { className: "aside" }, type.description),
    ...Object.keys(portsOf(type)).map((name) => port(bench, name)),
    patcher(bench),
    module && h("h4", { className: "label" }, leaving.length ? "It feeds" : "It feeds nothing yet"),
    ...leaving.map((cable) => outgoing(bench, cable)),
    module && button(idFor("remove"), "Remove it", remove, { className: "button quiet grave" }),
  ];
}

/** @param {Bench} bench */
export function moduleAdder(bench) {
  const types = select(idFor("new"), Object.keys(bench.catalogue.modules));
  const add = () => {
    const type = types.value;
    const taken = ["cv", "gate", SPEAKERS, ...bench.rack.modules.map(({ id }) => id)];
    const id = unusedName(taken, spoken(type).toLowerCase().replaceAll(" ", "_"));
    bench.chosen = id;
    bench.change((rack) => rack.modules.push({ id, type, params: {} }), HEADING);
  };
  return [h("label", {}, "Another module", types), button(idFor("add"), "Add it", add)];
}

/**
 * @param {Bench} bench
 * @param {string} name
 */
function port(bench, name) {
  const cables = bench.rack.cables.filter(({ to }) => to === `${bench.chosen}/${name}`);
  const rows = cables.map((cable) => incoming(bench, cable));
  return h("div", { className: "rack-port" }, control(bench, name, rows.length > 0), ...rows);
}

/**
 * @param {Bench} bench
 * @param {string} name
 * @param {boolean} isPatched
 */
function control(bench, name, isPatched) {
  const { rack, catalogue, chosen } = bench;
  const type = typeOf(rack, catalogue, chosen);
  const [id, label, param] = [idFor("param", name), spoken(name), type.params[name]];
  const value = rack.modules.find((module) => module.id === chosen)?.params[name];
  /** @type {import("./fields.js").Knob["set"]} */
  const set = (rack, value) => {
    const { params = {} } = rack.modules.find((module) => module.id === chosen) ?? {};
    if (value === undefined) delete params[name];
    else params[name] = value;
  };

  if (!param) {
    const heading = h("span", {}, label, h("small", {}, ` ${type.inputs[name]}`));
    if (type.inputs[name] !== "gate" || isPatched) return h("p", {}, heading);
    const onchange = () => bench.change((rack) => set(rack, value ? undefined : 1));
    const held = h("input", { id, type: "checkbox", checked: Boolean(value), onchange });
    return h("label", { className: "rack-gate" }, heading, h("small", {}, "held high"), held);
  }
  // A cable replaces a jack's default, but adds to a knob's.
  const resting = isPatched && name in type.inputs ? 0 : param.default;
  if (!param.choices.length) return knob(bench, { id, label, value, resting, range: param, set });
  const choices = select(id, Object.keys(param.choices), {
    value: `${Math.round(value ?? resting)}`,
    text: (index) => param.choices[Number(index)],
    onPick: (index) => bench.change((rack) => set(rack, Number(index))),
  });
  return h("div", { className: "rack-knob" }, h("label", { htmlFor: id }, label), choices);
}

/**
 * @param {Bench} bench
 * @param {Cable} cable
 */
function incoming(bench, cable) {
  const row = knob(bench, {
    id: idFor("cable", cable.from, cable.to),
    label: `from ${cable.from}`,
    value: cable.attenuation,
    range: UNIT,
    set(rack, value = 1) {
      for (const other of rack.cables) if (isSame(other, cable)) other.attenuation = value;
    },
  });
  row.classList.add("rack-cable");
  row.append(unplugger(bench, cable));
  return row;
}

/**
 * @param {Bench} bench
 * @param {Cable} cable
 */
function outgoing(bench, cable) {
  const follow = () => {
    bench.choose(moduleOf(cable.to));
    document.getElementById(HEADING)?.focus();
  };
  const link = button(idFor("to", cable.from, cable.to), cable.to, follow, { className: "" });
  const from = cable.from.slice(bench.chosen.length + 1);
  return h("p", { className: "rack-feed" }, `${from} to `, link, unplugger(bench, cable));
}

/**
 * @param {Bench} bench
 * @param {Cable} cable
 */
function unplugger(bench, cable) {
  const { from, to } = cable;
  /** @type {import("./types.js").Edit} */
  const unplug = (rack) => {
    rack.cables = rack.cables.filter((other) => !isSame(other, cable));
  };
  const name = `Unplug ${from} from ${to}`;
  return remover(idFor("unplug", from, to), name, () => bench.change(unplug, idFor("into")));
}

/** Offers only cables that the engine would accept. @param {Bench} bench */
function patcher(bench) {
  const { rack, catalogue, chosen } = bench;
  const source = h("select", { id: idFor("from") });
  /** @param {string} name */
  const offer = (name) => {
    const groups = { Modules: "", "The Golem’s voltages": "cv", "The Golem’s events": "gate" };
    const sources = sourcesFor(rack, catalogue, `${chosen}/${name}`);
    source.replaceChildren();
    for (const [label, id] of Object.entries(groups)) {
      const members = sources.filter((from) => (from.match(/^(cv|gate)\//)?.[1] ?? "") === id);
      const options = members.map((from) => new Option(from));
      if (options.length) source.append(h("optgroup", { label }, ...options));
    }
  };
  const ports = Object.keys(portsOf(typeOf(rack, catalogue, chosen)));
  const into = select(idFor("into"), ports, { onPick: offer });
  offer(into.value);
  const patch = () => {
    const cable = { from: source.value, to: `${chosen}/${into.value}`, attenuation: 1 };
    bench.change((rack) => rack.cables.push(cable), idFor("cable", cable.from, cable.to));
  };
  return h(
    "div",
    { className: "inline-form" },
    h("label", {}, "A cable into", into),
    h("label", {}, "from", source),
    button(idFor("patch"), "Patch", patch),
  );
}

/**
 * @param {Cable} one
 * @param {Cable} other
 */
const isSame = (one, other) => one.from === other.from && one.to === other.to;
