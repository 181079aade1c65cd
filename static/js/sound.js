// All sound is made here, from tones and noise. Any <button data-mute> switches it, and is remembered.

import { recall, remember } from "./remember.js";

let context = null;
let muted = recall("muted") === true;

export const isMuted = () => muted;

// The AudioContext, or null while muted or before the first tap, which browsers wait for.
export function audio() {
  return !muted && context?.state === "running" ? context : null;
}

function play(source, last, { after = 0, seconds = 0.15, volume = 0.2 }) {
  const start = context.currentTime + after;
  const gain = new GainNode(context, { gain: 0 });
  gain.gain.setValueAtTime(0, start);
  gain.gain.linearRampToValueAtTime(volume, start + 0.01);
  gain.gain.exponentialRampToValueAtTime(0.001, start + seconds);
  last.connect(gain).connect(context.destination);
  source.start(start);
  source.stop(start + seconds);
}

export function tone(hertz, { to = hertz, type = "sine", after = 0, seconds = 0.15, volume } = {}) {
  if (!audio()) return;
  const source = new OscillatorNode(context, { type, frequency: hertz });
  source.frequency.setValueAtTime(hertz, context.currentTime + after);
  source.frequency.exponentialRampToValueAtTime(to, context.currentTime + after + seconds);
  play(source, source, { after, seconds, volume });
}

export function noise(hertz, { after, seconds = 0.08, volume } = {}) {
  if (!audio()) return;
  const buffer = context.createBuffer(1, Math.ceil(context.sampleRate * seconds), context.sampleRate);
  buffer.copyToChannel(Float32Array.from({ length: buffer.length }, () => Math.random() * 2 - 1), 0);
  const source = new AudioBufferSourceNode(context, { buffer });
  const filter = new BiquadFilterNode(context, { type: "bandpass", frequency: hertz });
  play(source, source.connect(filter), { after, seconds, volume });
}

export function tune(notes, step = 0.12) {
  notes.forEach((hertz, index) => tone(hertz, { type: "triangle", after: index * step, seconds: step * 2 }));
}

function showMute() {
  for (const button of document.querySelectorAll("[data-mute]")) button.setAttribute("aria-pressed", muted);
}

// An iPhone on silent mutes a page's tones unless the page calls them playback. That stops other apps' music,
// so a muted page does not.
function claimSpeaker() {
  // eslint-disable-next-line floor/js -- only Safari has it, from 16.4
  const session = navigator.audioSession;
  if (session) session.type = muted ? "ambient" : "playback";
}

for (const gesture of ["pointerup", "touchend", "keydown"]) {
  addEventListener(gesture, () => (context ??= new AudioContext()).resume(), { capture: true });
}
document.addEventListener("click", (event) => {
  if (!event.target.closest("[data-mute]")) return;
  muted = !muted;
  remember("muted", muted);
  showMute();
  claimSpeaker();
  document.dispatchEvent(new Event("mutechange"));
});
showMute();
claimSpeaker();
