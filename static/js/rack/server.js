/** The editor's requests. Each gives a rack or a link, or throws an error that says why not. */

const VERSION = "Bardo-Rack-Version";

export class OutdatedError extends Error {}

/**
 * @param {string | undefined} url
 * @param {{csrf?: string, method?: string, body?: BodyInit, version?: string}} how
 * @returns {Promise<{answer: any, version: string}>}
 */
export async function ask(url, { csrf = "", method = "GET", body, version }) {
  const headers = {
    "X-CSRFToken": csrf,
    "Content-Type": "application/json",
    ...(version && { [VERSION]: version }),
  };
  const response = await fetch(url ?? "", { method, body, headers, redirect: "manual" }).catch(
    () => {
      throw new Error("the portal did not answer");
    },
  );
  if (response.ok) {
    return { answer: await response.json(), version: response.headers.get(VERSION) ?? "" };
  }
  if (response.status === 400) throw new Error((await response.json()).refusal);
  if (response.status === 409) throw new OutdatedError((await response.json()).refusal);
  if (response.status === 404) throw new Error("this portal does not have it");
  if (response.status >= 500) throw new Error(`the portal answered ${response.status}`);
  throw new Error("you are no longer signed in. Reload the page, and your work will be here");
}
