/** What belongs to the rack as a whole: the listener's sliders, its level and its name. */

import { h, idFor, knob } from "./fields.js";

/** @typedef {import("./types.js").Bench} Bench */

/** @param {Bench} bench */
export function tastePanel(bench) {
  const sliders = bench.catalogue.sliders.map((name) =>
    knob(bench, {
      id: idFor("slider", name),
      label: name,
      value: bench.rack.listener_sliders[name],
      range: { min: 0, max: 10 },
      set: (rack, value = 5) => Object.assign(rack.listener_sliders, { [name]: value }),
    }),
  );
  const level = knob(bench, {
    id: idFor("level"),
    label: "master level",
    value: bench.rack.master_level,
    range: { min: 0, max: 1 },
    set: (rack, value = 0.7) => Object.assign(rack, { master_level: value }),
  });
  return [...sliders, level];
}

/** @param {Bench} bench */
export function labelPanel(bench) {
  /**
   * @param {"input" | "textarea"} tag
   * @param {"name" | "description"} key
   * @param {string} label
   */
  const text = (tag, key, label) => {
    const onchange = () => {
      const typed = { [key]: field.value };
      bench.change((rack) => Object.assign(rack, typed));
    };
    const field = h(tag, { id: idFor(key), value: bench.rack[key], onchange });
    return h("p", { className: "field" }, h("label", { htmlFor: field.id }, label), field);
  };
  return [text("input", "name", "Its name"), text("textarea", "description", "What it is like")];
}
