/** The CV map: the rack's own rows, and the engine's, any of which a row can replace. */

import { button, h, idFor, number, remover, select, spoken } from "./fields.js";
import { remap, unusedName } from "./patching.js";

/** @typedef {import("./types.js").Bench} Bench */
/** @typedef {import("./types.js").Mapping} Mapping */

const CURVES = ["linear", "exp(2)", "exp(4)", "log(3)", "log(10)"];
const BLENDED =
  "It blends other signals into the clock, the sustain and the noise floor, until you change them.";
const ADD = idFor("map", "add");

/** @param {Bench} bench */
export function mappingPanel(bench) {
  const { rack, catalogue } = bench;
  const outputs = rack.cv_map.map(({ output }) => output);
  /** @param {Mapping} row */
  const add = (row) =>
    bench.change((rack) => rack.cv_map.push(row), idFor("map", `${outputs.length}`, "source"));
  const addNew = () => {
    const output = unusedName([...outputs, ...catalogue.cvs], "glow");
    add({ source: catalogue.sources[0], output, range: [0, 1], curve: "linear", alpha: 0.05 });
  };

  const standing = catalogue.default_cv_map
    .filter(({ output }) => !outputs.includes(output))
    .map((row) => {
      const { source, output, range, curve } = row;
      const about = { className: "", ariaLabel: `Change ${output}` };
      return h(
        "li",
        {},
        h("span", {}, `${spoken(source)} to `, h("code", {}, output)),
        h("span", { className: "figure" }, `${range.join(" to ")}, ${curve}`),
        button(idFor("change", output), "Change", () => add(row), about),
      );
    });

  return [
    ...rack.cv_map.map((row, index) => rowEditor(bench, row, index)),
    h("p", {}, button(ADD, "Map a signal", addNew)),
    h("h3", { className: "label loose" }, "The engine’s own rows"),
    h("p", { className: "aside" }, BLENDED),
    h("ul", { className: "rack-standing" }, ...standing),
  ];
}

/**
 * @param {Bench} bench
 * @param {Mapping} row
 * @param {number} index
 */
function rowEditor(bench, row, index) {
  const { rack, catalogue } = bench;
  /** @param {string} name */
  const id = (name) => idFor("map", `${index}`, name);
  /** @param {object} news */
  const update = (news) => bench.change((rack) => Object.assign(rack.cv_map[index], news));
  /** @param {0 | 1} end */
  const rangeEnd = (end) =>
    number(id(`range${end}`), row.range[end], (value = end) =>
      bench.change((rack) => rack.cv_map[index].range.splice(end, 1, value)),
    );
  const output = h("input", {
    id: id("output"),
    value: row.output,
    spellcheck: false,
    autocapitalize: "off",
    onchange() {
      const name = output.value.trim();
      bench.change((rack) => remap(rack, catalogue, rack.cv_map[index].output, name));
    },
  });

  const fields = {
    Signal: select(id("source"), catalogue.sources, {
      value: row.source,
      onPick: (source) => update({ source }),
    }),
    Voltage: output,
    "When lowest": rangeEnd(0),
    "When highest": rangeEnd(1),
    Curve: select(id("curve"), [...new Set([...CURVES, row.curve])], {
      value: row.curve,
      onPick: (curve) => update({ curve }),
    }),
    Quickness: number(id("alpha"), row.alpha, (alpha = 0.05) => update({ alpha })),
  };
  const remove = () => bench.change((rack) => remap(rack, catalogue, row.output), ADD);
  const isHeard =
    catalogue.cvs.includes(row.output) ||
    rack.cables.some(({ from }) => from === `cv/${row.output}`);
  return h(
    "fieldset",
    { className: "rack-row", ariaLabel: `The row for ${row.output}` },
    ...Object.entries(fields).map(([name, field]) => h("label", {}, name, field)),
    remover(id("remove"), `Remove the row for ${row.output}`, remove),
    !isHeard && h("p", { className: "aside" }, `Not heard yet: patch cv/${row.output} to a knob.`),
  );
}
