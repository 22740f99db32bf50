// Quiet sounds, made in the browser, so that there are no files to load.

import { options } from "./options.js";

const SCALE = [0, 2, 4, 7, 9]; // pentatonic, so that any run of notes sounds well together

/** @type {AudioContext | undefined} */
let context;
let lastAt = -Infinity;

// A browser allows sound only after a press, and may take it away again while the page is in the background.
for (const press of ["pointerup", "keydown"]) {
  addEventListener(press, wake, true);
}

function wake() {
  if (!options.sound) return;
  context ??= new AudioContext();
  if (context.state !== "running") context.resume().catch(() => {});
}

/**
 * @param {"move" | "draw" | "deal" | "home" | "refuse" | "win"} name
 * @param {number} progress from 0 to 1, which raises the note of a card going home
 */
export function sound(name, progress = 0) {
  if (!options.sound || !context || document.hidden || (name !== "win" && performance.now() - lastAt < 40)) return;
  lastAt = performance.now();
  if (name === "move") flick(context, 0.1, 1100);
  else if (name === "draw") flick(context, 0, 2400);
  else if (name === "deal") for (let card = 0; card < 7; card++) flick(context, card * 0.07, 1700 + card * 90);
  else if (name === "home") note(context, 0.08, Math.round(progress * 9), 0.3);
  else if (name === "refuse") note(context, 0, -8, 0.12);
  else for (const [beat, step] of [0, 2, 3, 5, 7, 8, 10].entries()) note(context, beat * 0.11, step, 0.9);
}

/** A card touching the felt: a short burst of filtered noise. @type {(context: AudioContext, after: number, pitch: number) => void} */
function flick(context, after, pitch) {
  const buffer = context.createBuffer(1, context.sampleRate / 10, context.sampleRate);
  const samples = buffer.getChannelData(0);
  for (let at = 0; at < samples.length; at++) samples[at] = Math.random() * 2 - 1;
  const source = new AudioBufferSourceNode(context, { buffer });
  source
    .connect(new BiquadFilterNode(context, { type: "bandpass", frequency: pitch }))
    .connect(fade(context, after, 0.09, 0.14));
  source.start(context.currentTime + after);
}

/** @type {(context: AudioContext, after: number, step: number, seconds: number) => void} */
function note(context, after, step, seconds) {
  const semitones = 12 * Math.floor(step / SCALE.length) + (SCALE.at(step % SCALE.length) ?? 0);
  const tone = new OscillatorNode(context, { frequency: 392 * 2 ** (semitones / 12) });
  tone.connect(fade(context, after, seconds, 0.05));
  tone.start(context.currentTime + after);
  tone.stop(context.currentTime + after + seconds);
}

/** @type {(context: AudioContext, after: number, seconds: number, loudness: number) => GainNode} */
function fade(context, after, seconds, loudness) {
  const [volume, start] = [new GainNode(context, { gain: 0 }), context.currentTime + after];
  volume.gain.setValueAtTime(0, start);
  volume.gain.linearRampToValueAtTime(loudness, start + 0.006);
  volume.gain.exponentialRampToValueAtTime(0.0001, start + seconds);
  volume.connect(context.destination);
  return volume;
}
