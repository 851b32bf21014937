// Plays the page's one button in a hidden tab, and posts how it went. It needs no driver: one
// would keep the tab visible and switch off the throttling that is being tested.
const sleep = (seconds) => new Promise((wake) => setTimeout(wake, 1000 * seconds));
const deck = document.querySelector("[data-deck]").dataset;
const { player } = await import("/static/js/sound/deck.js");
const { seconds, songs } = await (await fetch("/vigil.json")).json();

document.querySelector("main button").click();
for (let tries = 0; tries < 300 && deck.source !== "engine"; tries++) await sleep(0.1);
open("about:blank");
const began = { clock: performance.now(), audio: player.output?.context.currentTime };
for (let beat = 0; performance.now() - began.clock < 1000 * seconds; beat++) {
  await sleep(1);
  sing(songs[beat % songs.length]);
}
const results = {
  ...deck,
  hidden: document.hidden,
  waited: (performance.now() - began.clock) / 1000,
  played: player.output?.context.currentTime - began.audio,
};
await fetch("/results", { method: "POST", body: JSON.stringify(results) });
