/** What can be said of a rack's wiring, and the edits that touch more than one place in it. */

/** @typedef {import("./types.js").Rack} Rack */
/** @typedef {import("./types.js").Catalogue} Catalogue */
/** @typedef {import("./types.js").Kind} Kind */

/** The id that cables use for the speakers. */
export const SPEAKERS = "out";

/** @type {import("./types.js").ModuleType} */
const SPEAKERS_TYPE = {
  description: "Whatever is patched here is heard.",
  inputs: { left: "audio", right: "audio" },
  outputs: {},
  params: {},
};

/** @param {string} port Such as "lead/out". */
export const moduleOf = (port) => port.slice(0, port.indexOf("/"));

/**
 * @param {Rack} rack
 * @param {Catalogue} catalogue
 * @param {string} id
 */
export function typeOf(rack, catalogue, id) {
  const module = rack.modules.find((module) => module.id === id);
  return module ? catalogue.modules[module.type] : SPEAKERS_TYPE;
}

/**
 * Every place on a module where a cable may end. Any knob will take one.
 * @param {import("./types.js").ModuleType} type
 * @returns {Record<string, Kind>}
 */
export function portsOf(type) {
  return { ...type.inputs, ...Object.fromEntries(Object.keys(type.params).map((p) => [p, "cv"])) };
}

/**
 * The outputs that could be patched to a port: of a kind that it takes, not patched to it yet,
 * and not fed by its own module, which would make a cycle.
 * @param {Rack} rack
 * @param {Catalogue} catalogue
 * @param {string} port
 */
export function sourcesFor(rack, catalogue, port) {
  const id = moduleOf(port);
  const takes = portsOf(typeOf(rack, catalogue, id))[port.slice(id.length + 1)];
  const downstream = new Set([id]);
  for (const reached of downstream) {
    for (const { from, to } of rack.cables) {
      if (moduleOf(from) === reached) downstream.add(moduleOf(to));
    }
  }
  const cvs = new Set([...rack.cv_map.map((row) => row.output), ...catalogue.cvs]);
  /** @type {{from: string, sends: Kind}[]} */
  const outputs = [];
  for (const module of rack.modules.filter((module) => !downstream.has(module.id))) {
    for (const [name, sends] of Object.entries(catalogue.modules[module.type].outputs)) {
      outputs.push({ from: `${module.id}/${name}`, sends });
    }
  }
  for (const name of cvs) outputs.push({ from: `cv/${name}`, sends: "cv" });
  for (const name of catalogue.gates) outputs.push({ from: `gate/${name}`, sends: "gate" });
  return outputs
    .filter(({ sends }) => catalogue.legal_cables[sends].includes(takes))
    .map(({ from }) => from)
    .filter((from) => !rack.cables.some((cable) => cable.from === from && cable.to === port));
}

/**
 * @param {string[]} taken
 * @param {string} stem
 */
export function unusedName(taken, stem) {
  let name = stem;
  for (let number = 2; taken.includes(name); number++) name = `${stem}_${number}`;
  return name;
}

/**
 * @param {Rack} rack
 * @param {string} id
 */
export function removeModule(rack, id) {
  rack.modules = rack.modules.filter((module) => module.id !== id);
  rack.cables = rack.cables.filter(({ from, to }) => moduleOf(from) !== id && moduleOf(to) !== id);
}

/**
 * Renames or, with no new name, removes a row of the CV map. Its cables follow, unless the
 * engine has a voltage of the old name for them to keep.
 * @param {Rack} rack
 * @param {Catalogue} catalogue
 * @param {string} output
 * @param {string} [name]
 */
export function remap(rack, catalogue, output, name) {
  if (name === undefined) rack.cv_map = rack.cv_map.filter((row) => row.output !== output);
  for (const row of rack.cv_map) if (row.output === output) row.output = name ?? output;
  if (catalogue.cvs.includes(output)) return;
  rack.cables = rack.cables.flatMap((cable) => {
    if (cable.from !== `cv/${output}`) return [cable];
    return name === undefined ? [] : [{ ...cable, from: `cv/${name}` }];
  });
}

/**
 * A cell for every module, as streams that join on their way to the speakers at the right.
 * @param {Rack} rack
 */
export function layOut(rack) {
  const ids = [SPEAKERS, ...rack.modules.map((module) => module.id)];
  const pairs = rack.cables.map(({ from, to }) => [moduleOf(from), moduleOf(to)]);
  const links = [...new Map(pairs.map((pair) => [pair.join("/"), pair])).values()].filter(
    ([from]) => from !== "cv" && from !== "gate",
  );
  /** @param {string} id */
  const feeders = (id) => links.filter(([, to]) => to === id).map(([from]) => from);
  /** @param {string} id */
  const fed = (id) => links.filter(([from]) => from === id).map(([, to]) => to);
  const upstream = longestWay(feeders);
  const downstream = longestWay(fed);
  const columns = 1 + Math.max(...ids.map(downstream));

  /** @type {Map<string, {column: number, row: number}>} */
  const cells = new Map();
  const firstFree = Array(columns).fill(0);
  /** @param {string} id */
  const columnOf = (id) => columns - 1 - downstream(id);
  /**
   * The longest stream into a module is given that module's own row, so that it runs straight.
   * @param {string} id
   * @param {number} highest
   */
  function place(id, highest) {
    if (cells.has(id)) return;
    const column = columnOf(id);
    const cell = { column, row: Math.max(highest, firstFree[column]) };
    cells.set(id, cell);
    const streams = feeders(id).sort((a, b) => upstream(b) - upstream(a));
    const main = streams.find((from) => !cells.has(from) && columnOf(from) === column - 1);
    if (main) {
      place(main, cell.row);
      cell.row = cells.get(main)?.row ?? cell.row;
    }
    firstFree[column] = cell.row + 1;
    for (const from of streams) place(from, cell.row);
  }
  for (const id of ids) if (!fed(id).length) place(id, 0);
  return { cells, links, columns, rows: Math.max(...firstFree) };
}

/**
 * The most steps that can be taken from a module, remembered for each.
 * @param {(id: string) => string[]} next
 */
function longestWay(next) {
  /** @type {Map<string, number>} */
  const known = new Map();
  /** @type {(id: string) => number} */
  const from = (id) => {
    const steps = known.get(id) ?? Math.max(-1, ...next(id).map(from)) + 1;
    known.set(id, steps);
    return steps;
  };
  return from;
}
