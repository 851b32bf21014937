/**
 * A WAV file of 16-bit stereo samples.
 * @param {Uint8Array<ArrayBuffer>} pcm Interleaved, little-endian.
 * @param {number} rate
 */
export function wavFile(pcm, rate) {
  /** @param {number[]} numbers */
  const words = (...numbers) => new Uint32Array(numbers);
  /** @param {number[]} numbers */
  const halves = (...numbers) => new Uint16Array(numbers);
  const format = [words(16), halves(1, 2), words(rate, rate * 4), halves(4, 16)];
  const parts = ["RIFF", words(36 + pcm.length), "WAVEfmt ", ...format, "data", words(pcm.length)];
  return new Blob([...parts, pcm], { type: "audio/wav" });
}
