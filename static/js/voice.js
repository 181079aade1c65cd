// Speaks with a voice on this device, since sentences hold children's names. With none, the page is silent.
//
// A game is quicker than speech, so one sentence of each kind waits at most, and they go in this order:
//   notice  must not be missed, such as "Last turn!"
//   news    what has just happened; it is dropped for later news, or once it is old
//   task    what to do now; any <button data-say-again> repeats it

import { isMuted } from "./sound.js";

const KINDS = ["notice", "news", "task"];
const OLD_NEWS_MS = 3000;
const AFTER_CANCEL_MS = 80; // a cancel can swallow a sentence that follows it at once
const LOOK_FOR_VOICES_MS = [0, 300, 1000, 3000];
const NOVELTY = /com\.apple\.(speech\.synthesis|eloquence)/; // Apple lists bells and whispers among its voices

const speech = window.speechSynthesis;
const language = document.documentElement.lang.toLowerCase();
let voice = null;
let waiting = {};
let newsAt = 0;
let task = "";
let lastSaid = "";
let speaking = null; // its utterance is kept, or a browser may collect it and never say that it has ended
let timer = 0; // runs for as long as the voice is busy
let hasSpoken = false;

// A new task cuts the old one short, and "" only ends it.
export function speak(text, kind = "task") {
  if (kind === "task") {
    task = waiting.task = text;
    if (speaking?.kind === "task") interrupt();
  } else if (voice && !isMuted()) {
    if (kind === "news") [waiting.news, newsAt] = [text, performance.now()];
    else if (!waiting.notice?.includes(text)) waiting.notice = `${waiting.notice ?? ""} ${text}`.trim();
  }
  if (!timer) goOn();
}

// Lengthens the task, and cuts nothing short.
export function speakOn(text) {
  task = `${task} ${text}`.trim();
  waiting.task = `${waiting.task ?? ""} ${text}`.trim();
  if (!timer) goOn();
}

function goOn(byTap = false) {
  clearTimeout(timer);
  [timer, speaking] = [0, null];
  if (performance.now() - newsAt > OLD_NEWS_MS) delete waiting.news;
  const kind = KINDS.find((each) => waiting[each]);
  if (!kind || !voice || isMuted() || document.hidden) return;
  lastSaid = waiting[kind];
  delete waiting[kind];
  const utterance = inOwnVoice(lastSaid);
  utterance.onstart = () => (hasSpoken = true);
  utterance.onend = utterance.onerror = () => speaking?.utterance === utterance && goOn();
  speaking = { kind, utterance, byTap };
  timer = setTimeout(interrupt, 2500 + 120 * lastSaid.length); // some never report their end
  if (speech.paused) speech.resume();
  speech.speak(utterance);
}

function inOwnVoice(text) {
  return Object.assign(new SpeechSynthesisUtterance(text), { voice, lang: voice.lang, rate: 0.95 });
}

function interrupt() {
  speaking = null;
  speech.cancel();
  clearTimeout(timer);
  timer = setTimeout(() => goOn(), AFTER_CANCEL_MS);
}

// Falls silent, and begins again with `text` as soon as it may speak.
function startOver(text) {
  waiting = { task: text };
  if (speaking) interrupt();
  else if (!timer) goOn();
}

// Until a page has spoken from within a tap, iOS drops its sentences without a word, and Chrome with an error.
function unlock() {
  if (hasSpoken || !voice || isMuted() || speaking?.byTap) return;
  if (speaking) {
    speaking = null;
    speech.cancel();
  }
  waiting = { task };
  goOn(true);
  if (!task) speech.speak(inOwnVoice(" "));
}

function chooseVoice() {
  const languageOf = (each) => each.lang.toLowerCase().replace("_", "-");
  const merit = (each) =>
    4 * !NOVELTY.test(each.voiceURI) + 2 * each.default + [language, navigator.language.toLowerCase()].includes(languageOf(each));
  const own = speech.getVoices().filter((each) => each.localService && languageOf(each).split("-")[0] === language.split("-")[0]);
  voice = own.sort((a, b) => merit(b) - merit(a))[0] ?? null;
  showButtons();
  if (!timer) goOn();
}

function showButtons() {
  for (const button of document.querySelectorAll("[data-say-again]")) {
    button.hidden = !voice;
    button.disabled = isMuted();
  }
}

function onTap({ type, target }) {
  if (!voice) chooseVoice();
  if (target.closest?.("[data-mute]")) return;
  if (hasSpoken && type === "click" && target.closest("[data-say-again]")) startOver(task || lastSaid);
  else unlock();
}

if (speech) {
  // Voices load late, and Safari 15 does not say when.
  speech.onvoiceschanged = chooseVoice;
  for (const ms of LOOK_FOR_VOICES_MS) setTimeout(chooseVoice, ms);
  for (const gesture of ["touchend", "click", "keydown"]) addEventListener(gesture, onTap, { capture: true, passive: true });
  document.addEventListener("mutechange", () => {
    showButtons();
    startOver(task);
  });
  document.addEventListener("visibilitychange", () => startOver(task));
  addEventListener("pagehide", () => startOver(""));
}
