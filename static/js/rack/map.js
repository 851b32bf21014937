/** The patch as a diagram. Its nodes are radio buttons, so arrow keys walk through them. */

import { h, idFor, spoken } from "./fields.js";
import { layOut, SPEAKERS, typeOf } from "./patching.js";

const SVG = "http://www.w3.org/2000/svg";
/** Where a star sits in its cell, across and down; its name is written beneath it. */
const STAR = [0.5, 0.3];

/** @param {import("./types.js").Bench} bench */
export function starChart(bench) {
  const { rack, catalogue, chosen } = bench;
  const { cells, links, columns, rows } = layOut(rack);
  /** @param {string} id */
  const sends = (id) => Object.values(typeOf(rack, catalogue, id).outputs)[0] ?? "audio";
  /** @param {string} id */
  const centre = (id) => {
    const { column = 0, row = 0 } = cells.get(id) ?? {};
    return [column + STAR[0], row + STAR[1]];
  };

  const threads = document.createElementNS(SVG, "svg");
  threads.setAttribute("viewBox", `0 0 ${columns} ${rows}`);
  threads.setAttribute("preserveAspectRatio", "none");
  threads.ariaHidden = "true";
  for (const [from, to] of links) {
    const [[x1, y1], [x2, y2]] = [centre(from), centre(to)];
    const thread = threads.appendChild(document.createElementNS(SVG, "path"));
    const bend = x2 - 0.5;
    thread.setAttribute("d", `M${x1} ${y1}H${x2 - 1}C${bend} ${y1} ${bend} ${y2} ${x2} ${y2}`);
    thread.classList.add(sends(from), from === chosen || to === chosen ? "lit" : "unlit");
  }

  const inReadingOrder = [...cells].sort(([, a], [, b]) => a.row - b.row || a.column - b.column);
  const stars = inReadingOrder.map(([id, { column, row }]) => {
    const type = rack.modules.find((module) => module.id === id)?.type;
    const radio = h("input", {
      id: idFor("star", id),
      type: "radio",
      name: "module",
      checked: id === chosen,
      onchange: () => bench.choose(id),
    });
    const name = h("span", {}, id === SPEAKERS ? "speakers" : spoken(id));
    const star = h("label", { className: sends(id), title: spoken(type ?? "") }, radio, name);
    star.style.gridArea = `${row + 1} / ${column + 1}`;
    return star;
  });

  const about = { className: "rack-map", role: "radiogroup", ariaLabel: "Modules" };
  const chart = h("div", about, threads, ...stars);
  chart.style.setProperty("--columns", `${columns}`);
  return [chart];
}

/** Scrolls the chart's own frame, and never the page. @param {HTMLElement} frame */
export function centreChosen(frame) {
  const star = frame.querySelector(":checked")?.parentElement;
  if (!star) return;
  frame.scrollTo(
    star.offsetLeft + (star.offsetWidth - frame.clientWidth) / 2,
    star.offsetTop + (star.offsetHeight - frame.clientHeight) / 2,
  );
}
