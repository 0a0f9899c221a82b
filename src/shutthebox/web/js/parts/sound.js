/** The game's sounds, synthesised with Web Audio, and its vibrations. */

import { recall } from "../memory.js";

/** @type {AudioContext | undefined} */
let audio;

// A browser allows sound only once the player has touched the page.
for (const type of ["click", "touchend", "keydown"]) {
  const wake = () => {
    audio ??= new AudioContext();
    if (audio.state !== "running") audio.resume();
  };
  addEventListener(
    type,
    (event) => event.isTrusted && !recall("muted", false) && setTimeout(wake),
    true,
  );
}

/**
 * @param {AudioContext} context
 * @param {number} at Seconds from now.
 * @param {number} loudness
 * @param {number} length
 */
function fading(context, at, loudness, length) {
  const gain = new GainNode(context, { gain: 0 });
  gain.gain.setValueAtTime(loudness, context.currentTime + at);
  gain.gain.exponentialRampToValueAtTime(0.0001, context.currentTime + at + length);
  gain.connect(context.destination);
  return gain;
}

/** @typedef {(context: AudioContext, at: number, pitch: number, loudness: number, length: number) => void} Voice */

/** @type {Voice} */
function note(context, at, pitch, loudness, length) {
  const source = new OscillatorNode(context, { type: "triangle", frequency: pitch });
  source.connect(fading(context, at, loudness, length));
  source.start(context.currentTime + at);
  source.stop(context.currentTime + at + length);
}

/** @type {Voice} A burst of noise, ringing at one pitch. */
function knock(context, at, pitch, loudness, length) {
  const buffer = context.createBuffer(1, context.sampleRate * length, context.sampleRate);
  buffer.copyToChannel(
    Float32Array.from({ length: buffer.length }, () => Math.random() * 2 - 1),
    0,
  );
  const source = new AudioBufferSourceNode(context, { buffer });
  const body = new BiquadFilterNode(context, { type: "bandpass", frequency: pitch, Q: 4 });
  source.connect(body).connect(fading(context, at, loudness, length));
  source.start(context.currentTime + at);
}

/** @typedef {[Voice, number, number, number, number]} Stroke */

/** @satisfies {Record<string, { buzz: number[], strokes: Stroke[] }>} */
const SOUNDS = {
  tap: { buzz: [6], strokes: [[knock, 0, 2200, 0.5, 0.04]] },
  clack: {
    buzz: [18],
    strokes: [
      [knock, 0.16, 1150, 2.4, 0.1],
      [note, 0.16, 210, 0.3, 0.09],
      [knock, 0.28, 1400, 0.7, 0.06],
    ],
  },
  throw: {
    buzz: [10, 50, 10, 80, 6],
    strokes: [0, 0.05, 0.14, 0.2, 0.31, 0.37, 0.44, 0.49].map(
      (at, n) => /** @type {Stroke} */ ([knock, at, n % 2 ? 2700 : 1500, 1.3 - n * 0.14, 0.06]),
    ),
  },
  stuck: {
    buzz: [],
    strokes: [
      [note, 0.55, 220, 0.16, 0.3],
      [note, 0.72, 165, 0.16, 0.6],
    ],
  },
  heartbeat: {
    buzz: [30, 110, 30],
    strokes: [0.5, 0.68, 1.3, 1.48].map(
      (at, n) => /** @type {Stroke} */ ([note, at, n % 2 ? 98 : 131, 0.5, 0.2]),
    ),
  },
  nudge: {
    buzz: [70, 70, 70],
    strokes: [
      [note, 0.4, 880, 0.12, 0.4],
      [note, 0.52, 1319, 0.1, 0.7],
    ],
  },
  glory: {
    buzz: [60, 50, 60, 50, 220],
    strokes: [523, 659, 784, 1047, 784, 1047, 1319].map(
      (pitch, n) => /** @type {Stroke} */ ([note, 0.3 + n * 0.11, pitch, 0.18, n < 6 ? 0.4 : 1.6]),
    ),
  },
};

/** @param {keyof typeof SOUNDS} name */
export function sound(name) {
  if (!audio || recall("muted", false)) return;
  const { buzz, strokes } = SOUNDS[name];
  for (const [voice, ...how] of strokes) voice(audio, ...how);
  if (buzz.length && navigator.userActivation?.hasBeenActive) navigator.vibrate?.(buzz);
}
