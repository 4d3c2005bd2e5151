// @ts-check
// A few short sounds, synthesised so that there is nothing to download.

import { keep, recall } from "./store.js";

// At the instant pace many events come together, and one of them is enough.
const LEAST_GAP_SECONDS = 0.08;

/** @type {AudioContext | undefined} */
let audio;
let muted = recall("muted", "localStorage") === true;
let lastAt = -Infinity;

/** A volume that starts at `level` and dies away.
 * @param {AudioContext} context @param {number} at @param {number} seconds @param {number} level */
function fading(context, at, seconds, level) {
  const volume = new GainNode(context);
  volume.gain.setValueAtTime(level, at).exponentialRampToValueAtTime(0.001, at + seconds);
  volume.connect(context.destination);
  return volume;
}

/** Card on cloth: bursts of filtered noise.
 * @param {number} frequency @param {number} seconds @param {number} count */
const rustle = (frequency, seconds, count = 1) => (/** @type {AudioContext} */ context) => {
  const buffer = context.createBuffer(1, context.sampleRate * seconds, context.sampleRate);
  buffer.copyToChannel(Float32Array.from({ length: buffer.length }, () => Math.random() * 2 - 1), 0);
  for (let index = 0; index < count; index++) {
    const at = context.currentTime + index * seconds;
    const noise = new AudioBufferSourceNode(context, { buffer });
    noise.connect(new BiquadFilterNode(context, { type: "bandpass", frequency })).connect(fading(context, at, seconds, 0.5));
    noise.start(at);
  }
};

/** Plucked notes, in semitones above D.
 * @param {number[]} notes */
const pluck = (...notes) => (/** @type {AudioContext} */ context) =>
  notes.forEach((note, index) => {
    const at = context.currentTime + index * 0.11;
    const string = new OscillatorNode(context, { type: "triangle", frequency: 293.66 * 2 ** (note / 12) });
    string.connect(fading(context, at, 0.45, 0.2));
    string.start(at);
    string.stop(at + 0.45);
  });

const SOUNDS = {
  card: rustle(1800, 0.07),
  deal: rustle(2600, 0.06, 4),
  take: rustle(900, 0.22),
  call: pluck(7, 12),
  won: pluck(0, 4, 7, 12, 16),
  lost: pluck(5, 4, 1, 0),
};

export const isMuted = () => muted;

/** @param {boolean} wanted */
export function mute(wanted) {
  keep("muted", (muted = wanted), "localStorage");
  wake();
}

// A browser lets sound start only in a tap or a key press.
function wake() {
  if (!muted) (audio ??= new AudioContext()).resume();
}

addEventListener("click", wake);
// The tap that dealt may have come before this module.
if (navigator.userActivation?.hasBeenActive) wake();

/** @param {keyof typeof SOUNDS} name */
export function sound(name) {
  if (muted || document.hidden || audio?.state !== "running") return;
  if (audio.currentTime - lastAt < LEAST_GAP_SECONDS && name !== "won" && name !== "lost") return;
  lastAt = audio.currentTime;
  SOUNDS[name](audio);
}
