/**
 * @param {string} url
 * @param {AbortSignal} [signal]
 */
export async function fetchOk(url, signal) {
  const response = await fetch(url, { signal });
  if (!response.ok) throw new Error(`the server answered ${response.status}`);
  return response;
}

/**
 * @param {string} url
 * @param {AbortSignal} [signal]
 */
export async function fetchText(url, signal) {
  return (await fetchOk(url, signal)).text();
}

/** @param {unknown} error */
export function messageOf(error) {
  return error instanceof Error ? error.message : String(error);
}
