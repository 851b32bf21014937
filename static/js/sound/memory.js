/** The listener's settings. Storage throws in a sandboxed frame, so there they last one visit. */

/** @typedef {"browser" | "tab"} Scope */

/** @type {Map<string, string>} */
const thisVisit = new Map();

/** @param {Scope} scope */
const storage = (scope) => (scope === "tab" ? sessionStorage : localStorage);

/**
 * @param {string} name
 * @param {Scope} [scope]
 */
export function recall(name, scope = "browser") {
  try {
    return thisVisit.get(name) ?? storage(scope).getItem(`bardo:${name}`);
  } catch {
    return null;
  }
}

/**
 * @param {string} name
 * @param {string} value
 * @param {Scope} [scope]
 */
export function remember(name, value, scope = "browser") {
  thisVisit.set(name, value);
  try {
    storage(scope).setItem(`bardo:${name}`, value);
  } catch {}
}
