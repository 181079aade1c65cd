// The song and the knocks of Monkeys' Dance.

import { audio, noise, tone, tune } from "../sound.js";
import { setFace } from "./monkey.js";

const BEAT_MS = 380;
const SONG = ["ooh", "ooh", "ooh", null, "aah", "aah", "aah", null];
// A vowel is a pitch heard through two resonances of the mouth.
const VOWELS = { ooh: { pitch: 165, formants: [330, 800] }, aah: { pitch: 262, formants: [850, 1300] } };
const CHORD = [1, 1.25, 1.5, 2];

function sing(vowel, voice) {
  const context = audio();
  if (!context) return;
  const { pitch, formants } = VOWELS[vowel];
  const [start, hertz] = [context.currentTime, pitch * CHORD[voice]];
  const throat = new OscillatorNode(context, { type: "sawtooth", frequency: hertz * 0.85 });
  throat.frequency.setTargetAtTime(hertz, start, 0.04);
  const breath = new GainNode(context, { gain: 0 });
  breath.gain.setTargetAtTime(0.14, start, 0.02);
  breath.gain.setTargetAtTime(0, start + 0.2, 0.03);
  for (const frequency of formants) {
    throat.connect(new BiquadFilterNode(context, { type: "bandpass", frequency, Q: 5 })).connect(breath);
  }
  breath.connect(context.destination);
  throat.start(start);
  throat.stop(start + 0.35);
}

/** Whoever `singers()` gives on a beat sings it, each in a voice of their own. */
export function keepSinging(singers) {
  let beat = 0;
  setInterval(() => {
    const choir = document.hidden ? [] : [...singers()];
    const vowel = SONG[beat % SONG.length];
    beat = choir.length ? beat + 1 : 0;
    choir.forEach((singer, voice) => {
      setFace(singer, vowel ?? "smile");
      if (vowel && !window.speechSynthesis?.speaking) sing(vowel, voice); // the song would drown the words
    });
  }, BEAT_MS);
}

export function thud() {
  tone(190, { to: 70, seconds: 0.16, volume: 0.35 });
  noise(900, { seconds: 0.05 });
}

export const drum = (low) => tone(low ? 130 : 210, { to: low ? 55 : 120, seconds: 0.22, volume: 0.3 });
export const squeak = () => tone(420, { to: 620, seconds: 0.07, volume: 0.08 });
export const flourish = () => tune([523, 784, 1047], 0.06);
export const cheer = () => tune([523, 659, 784, 1047], 0.1);
export const sigh = () => tune([392, 330, 262], 0.16);
