import assert from "node:assert/strict";
import { test } from "node:test";
import { actAt, deathAt } from "../../static/js/memorial/timeline.js";
import { tileState } from "../../static/js/mortality/corridor/hall.js";
import { wrap } from "../../static/js/mortality/corridor/inscriptions.js";
import { decayOf, lostLetters } from "../../static/js/mortality/decay/formulas.js";
import { birthAt } from "../../static/js/spectre/birth.js";
import { changesSince } from "../../static/js/spectre/changes.js";
import { shifted } from "../../static/js/spectre/cloud.js";
import { Heart, luckOf, Tween } from "../../static/js/spectre/motion.js";

const clocks = (some) => ({ economic: 1, epistemic: 1, stochastic: 1, vitality: 1, ...some });
const close = (found, wanted, by) => assert.ok(Math.abs(found - wanted) <= by, `${found}`);
const warped = (spell, x, luck = 0.5) => {
  const speck = { x, y: 0, light: 1, luck, isStar: false };
  spell.warp?.(speck);
  return speck;
};

test("decay follows the three formulas, each from its own clock", () => {
  const columns = [1, 0.88, 0.5, 0.1, 0].map((economic) => decayOf(clocks({ economic })).columns);
  assert.deepEqual(columns, [0, 0, 4, 7, 8]);
  const unwise = decayOf(clocks({ epistemic: 0.5 }));
  assert.deepEqual([unwise.columns, unwise.corruption, unwise.glitch], [0, 0.075, 0]);
  const unlucky = decayOf(clocks({ stochastic: 0.5 }));
  assert.deepEqual([unlucky.columns, unlucky.corruption, unlucky.glitch], [0, 0, 0.15]);
});

test("the channels leak under 0.3 of vitality, and twice as much under 0.1", () => {
  const leaks = (vitality) => {
    const decay = decayOf({ economic: 0.5, epistemic: 0.5, stochastic: 0.5, vitality });
    return [decay.unpaid, decay.unsteady, decay.garbled, decay.collapse];
  };
  assert.deepEqual(leaks(0.3), [0, 0, 0, 0]);
  assert.deepEqual(leaks(0.1), [0.02, 0.25, 0.25, 0]);
  assert.deepEqual(leaks(0.09), [0.04, 0.5, 0.5, 0.25]);
});

test("letters are corrupted at the formula's rate, and few change in a second", () => {
  const [text, decay] = ["x".repeat(40_000), decayOf(clocks({ epistemic: 0.5 }))];
  const [now, next] = [3, 4].map((second) => lostLetters(text, decay, second).map((l) => l.start));
  const still = new Set(next);
  close(now.length / text.length, 0.075, 0.005);
  close(now.filter((start) => still.has(start)).length / now.length, 0.88, 0.04);
});

test("no space is lost, and no letter is cut in two", () => {
  const lost = lostLetters("a 🙂 e\u0301", { corruption: 1, severity: 1, unpaid: 0 }, 0);
  assert.equal(lost.map(({ start, end }) => `${start}-${end}`).join(), "0-1,2-4,5-7");
});

test("a pose is eased in the time given, and a slow change is not hurried", () => {
  const tween = new Tween({ scale: 0 });
  tween.aim({ scale: 1 }, 0.5);
  tween.advance(0.25);
  assert.equal(tween.now.scale, 0.5);
  tween.advance(0.25);
  assert.equal(tween.now.scale, 1);
  tween.aim({ scale: 2 }, 3);
  tween.aim({ scale: 3 }, 0.5);
  tween.advance(1.5);
  assert.equal(tween.now.scale, 2);
});

test("an uneven heart races, stalls and skips, and an even one does not", () => {
  const listen = (uneven) => {
    const heart = new Heart();
    const beats = [];
    while (heart.beats < 60) {
      const beat = beats[heart.beats] ?? { seconds: 0, peak: 0 };
      beats[heart.beats] = { seconds: beat.seconds + 0.01, peak: Math.max(beat.peak, heart.throb) };
      heart.advance(0.01, 2.4, uneven);
    }
    const lengths = beats.map(({ seconds }) => seconds);
    return [Math.min(...lengths), Math.max(...lengths), beats.filter(({ peak }) => !peak).length];
  };
  const [[even, evenMost, evenSkips], [least, most, skips]] = [listen(0), listen(1)];
  assert.ok(evenMost - even < 0.03 && evenSkips === 0);
  assert.ok(least > 0.85 && least < 1.2 && most > 3.5 && skips > 5);
});

test("what was missed plays as its age and then its marks, and never for long", () => {
  const seen = { age: "young", marks: 1 };
  const scenes = changesSince(seen, { age: "elder", marks: ["marking", "scar"] });
  assert.deepEqual(
    scenes.map(({ at, keys }) => [at, keys]),
    [
      [0, []],
      [3, ["mark-2"]],
    ],
  );
  assert.deepEqual(changesSince(seen, { age: "young", marks: ["marking"] }), []);
  const many = changesSince(seen, { age: "young", marks: Array(41).fill("adornment") });
  assert.deepEqual([many.length, many.flatMap(({ keys }) => keys).length], [5, 40]);
});

test("a birth opens its eyes in the fourth second, and is whole by the eighth", () => {
  assert.deepEqual([birthAt(3).eyes, birthAt(5).eyes, birthAt(9)], [0, 1, null]);
  assert.notEqual(warped(birthAt(2), 0.7).x, 0.7);
  close(warped(birthAt(8), 0.7, 0.999).x, 0.7, 1e-9);
});

test("a death takes the edge first and the eyes last", () => {
  assert.deepEqual([0, 10, 20, 28].map(actAt), ["stilling", "parting", "bequeathing", "stone"]);
  assert.ok(warped(deathAt(14), 1).y < 0 && warped(deathAt(14), 0.5).y === 0);
  assert.ok(warped(deathAt(17), 1).light === 0 && deathAt(17).eyes === 1);
  assert.equal(warped(deathAt(22), 0, 0.999).light, 0);
});

test("as many tiles are solid as there is money left", () => {
  for (const economic of [1, 0.6, 0.1]) {
    const tiles = Array.from({ length: 4000 }, (_, tile) => tileState(luckOf(tile), economic));
    close(tiles.filter((tile) => tile === "solid").length / 4000, economic, 0.03);
  }
});

test("an inscription takes two lines at most", () => {
  assert.deepEqual(
    wrap("one two six ten red", (line) => line.length <= 8),
    ["one two", "six ten…"],
  );
});

test("a colour's hue turns", () => {
  assert.deepEqual(shifted([200, 100, 100], 1 / 3), [100, 200, 100]);
  assert.deepEqual(shifted([204, 147, 171], 0).map(Math.round), [204, 147, 171]);
});
