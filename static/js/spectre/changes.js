/** What has become of a Spectre since it was last seen, as a programme to play. */

/** @import {Form, Sight} from "./types.js" */
/** @typedef {{at: number, caption: string, keys: string[]}} Scene */

export const AGEING_SECONDS = 3;

const SECONDS_A_MARK = 1.6;
const MOST_SCENES = 5;

/** @type {Record<string, string>} */
const AGES = {
  young: "It is Young now",
  mature: "It has grown Mature",
  elder: "It has become an Elder",
  ancient: "It is Ancient",
};
/** @type {Record<string, string>} */
const MARKS = {
  marking: "A marking, for its first insight",
  regalia: "Regalia, for its tenth heuristic",
  iris: "An iris, for a link borne out",
  scar: "A scar, from a market outlived",
  radiance: "Radiance, for a hundred wins",
  seam: "A gold seam: it came back",
  adornment: "An adornment",
};

/**
 * Its age comes first, then each new mark. After a long absence the oldest come together.
 * @param {Pick<Sight, "age" | "marks">} seen
 * @param {Pick<Form, "age" | "marks">} form
 * @returns {Scene[]}
 */
export function changesSince(seen, form) {
  const aged = form.age !== seen.age && form.age in AGES;
  const marks = form.marks
    .map((kind, index) => ({ caption: MARKS[kind] ?? "A mark", keys: [`mark-${index + 1}`] }))
    .slice(seen.marks);
  if (marks.length > MOST_SCENES) {
    const keys = marks.splice(0, marks.length - MOST_SCENES + 1).flatMap((mark) => mark.keys);
    marks.unshift({ caption: `${keys.length} new marks`, keys });
  }
  const start = aged ? AGEING_SECONDS : 0;
  return [
    ...(aged
      ? [{ at: 0, caption: AGES[form.age], keys: form.age === "ancient" ? ["corona"] : [] }]
      : []),
    ...marks.map((mark, index) => ({ ...mark, at: start + index * SECONDS_A_MARK })),
  ];
}
