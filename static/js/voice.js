// Speaks with a voice on this device, since sentences hold children's names. With none, the page is silent.

import { isMuted } from "./sound.js";

const speech = window.speechSynthesis;
let speaking = null; // kept, or a browser may collect it and never say that it has ended
let waiting = { news: "", task: "" };

function voice() {
  const language = document.documentElement.lang.toLowerCase();
  const langOf = (each) => each.lang.toLowerCase().replace("_", "-");
  const own = speech.getVoices().filter((each) => each.localService && langOf(each).split("-")[0] === language.split("-")[0]);
  return own.find((each) => each.default) ?? own.find((each) => langOf(each) === language) ?? own[0];
}

function goOn() {
  const kind = waiting.news ? "news" : "task";
  const [text, chosen] = [waiting[kind], speech && voice()];
  waiting[kind] = "";
  speaking = null;
  if (!text || !chosen || isMuted()) return;
  const sentence = Object.assign(new SpeechSynthesisUtterance(text), { voice: chosen, lang: chosen.lang });
  sentence.onend = sentence.onerror = () => speaking === sentence && goOn();
  speaking = sentence;
  speech.speak(sentence);
}

// A game is quicker than speech, so only the latest "news" and the latest "task" wait their turn.
export function speak(text, kind = "task") {
  waiting = kind === "news" ? { news: text, task: "" } : { ...waiting, task: text };
  if (!speaking) goOn();
}
