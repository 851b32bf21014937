/** The editor's controls. Names in a rack come from strangers, so nothing here parses markup. */

/** @typedef {Node | string | false | undefined} Child */

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Record<string, unknown>} [properties]
 * @param {Child[]} children
 * @returns {HTMLElementTagNameMap[Tag]}
 */
export function h(tag, properties, ...children) {
  const element = document.createElement(tag);
  element.append(...children.filter((child) => child !== false && child !== undefined));
  return Object.assign(element, properties);
}

/** @param {string} name Such as "lpg_colour" or "TuringMachine". */
export const spoken = (name) => name.replaceAll("_", " ").replace(/([a-z])([A-Z])/g, "$1 $2");

/** An id for a control, made of names that may hold anything. @param {string[]} names */
export const idFor = (...names) => `rack:${names.map(encodeURIComponent).join(":")}`;

/** @param {number} value */
const rounded = (value) => Number(value.toPrecision(4));

/**
 * @param {string} id
 * @param {string} text
 * @param {() => void} onclick
 * @param {Record<string, unknown>} [properties]
 */
export function button(id, text, onclick, properties) {
  return h("button", { id, type: "button", className: "button", onclick, ...properties }, text);
}

/**
 * @param {string} id
 * @param {string} ariaLabel
 * @param {() => void} onclick
 */
export const remover = (id, ariaLabel, onclick) =>
  button(id, "×", onclick, { className: "rack-remove", ariaLabel, title: ariaLabel });

/**
 * @param {string} id
 * @param {string[]} values
 * @param {{value?: string, text?: (value: string) => string, onPick?: (value: string) => void}} how
 */
export function select(id, values, { value = values[0], text = spoken, onPick } = {}) {
  const options = values.map((value) => new Option(text(value), value));
  const field = h("select", { id, value, onchange: () => onPick?.(field.value) }, ...options);
  return field;
}

/**
 * A number to be typed. Emptied, it gives undefined.
 * @param {string} id
 * @param {number | undefined} value
 * @param {(value: number | undefined) => void} onType
 * @param {Record<string, unknown>} [properties]
 */
export function number(id, value, onType, properties) {
  const text = value === undefined ? "" : rounded(value);
  const onchange = () => {
    // Unreadable text is NaN, which the server refuses by name.
    onType(field.value || field.validity.badInput ? field.valueAsNumber : undefined);
  };
  const field = h("input", {
    id,
    type: "number",
    step: "any",
    value: text,
    onchange,
    ...properties,
  });
  return field;
}

/**
 * @typedef {object} Knob
 * @property {string} id
 * @property {string} label
 * @property {number | undefined} value Undefined if it is left to the engine,
 * @property {number} [resting] which then uses this.
 * @property {{min: number, max: number, whole?: boolean, unit?: string}} range
 * @property {(rack: import("./types.js").Rack, value: number | undefined) => void} set
 */

/**
 * A slider, with a box for typing the same number.
 * @param {import("./types.js").Bench} bench
 * @param {Knob} knob
 */
export function knob(bench, { id, label, value, resting, range, set }) {
  const { min, max, whole, unit } = range;
  // Hertz and seconds span orders of magnitude, and are heard by ratio.
  const byRatio = min > 0 && max / min >= 100;
  /** @param {number} value */
  const placeOf = (value) => (byRatio ? Math.log(Math.max(value, min)) : value);
  const shown = value ?? resting ?? min;
  const typed = number(`${id}:typed`, value, (value) => bench.change((rack) => set(rack, value)), {
    ariaLabel: `${label}, as a number`,
    placeholder: resting === undefined ? "" : rounded(resting),
  });
  const slider = h("input", {
    id,
    type: "range",
    min: placeOf(min),
    max: placeOf(max),
    step: whole ? 1 : (placeOf(max) - placeOf(min)) / 100,
    value: placeOf(shown),
    ariaValueText: `${rounded(shown)} ${unit ?? ""}`,
    oninput() {
      const raw = byRatio ? Math.exp(slider.valueAsNumber) : slider.valueAsNumber;
      const value = Math.min(max, Math.max(min, rounded(raw)));
      // Looked up, since a slider that is being dragged outlasts a redrawing.
      Object.assign(document.getElementById(typed.id) ?? {}, { value: `${value}` });
      slider.ariaValueText = `${value} ${unit ?? ""}`;
      bench.turn((rack) => set(rack, value), id);
    },
  });
  const name = h("label", { htmlFor: id }, label, unit ? h("small", {}, ` ${unit}`) : false);
  return h("div", { className: "rack-knob" }, name, slider, typed);
}
