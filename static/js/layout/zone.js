/** Tells the portal which time zone this browser is in. The server writes every time. */

const YEAR_SECONDS = 365 * 86_400;
const { timeZone } = Intl.DateTimeFormat().resolvedOptions();

// biome-ignore lint/suspicious/noDocumentCookie: the Cookie Store API is missing over plain HTTP
document.cookie = `zone=${timeZone}; path=/; max-age=${YEAR_SECONDS}; samesite=lax`;
