// Runs a workout. The server puts one step at a time into #step: a task, its verdict, or the ending.
//
// A game gives `train` two hooks, and each gets the step's element:
//   ask(task)      shows the task, and resolves to the answer
//   show(verdict)  shows how it went, and resolves when the next task may come

import { tune } from "../sound.js";
import { Stage } from "../table/stage.js";
import { speak, speakOn } from "../voice.js";

const DRILL_MS = 60_000; // as in stats/training/workouts.py

const root = document.querySelector(".training");
const slot = root.querySelector("#step");
const sky = root.querySelector(".limit");
let endsAt = null;

export const stage = Object.assign(new Stage(), { root, waitScale: Number(root.dataset.waitScale) });
export const isDrill = root.dataset.kind === "drill";

const wordsOf = (element) => element.textContent.trim().replace(/\s+/g, " ");

// Aloud, and to screen readers. A drill is quicker than speech, so it repeats only what is a question.
const told = new Set();
export function tell(element) {
  const words = wordsOf(element);
  stage.announce(words);
  speak(isDrill && told.has(words) ? "" : words);
  if (!("question" in element.dataset)) told.add(words);
}

// Resolves to the first element that matches `selector` and is tapped.
export function tapOn(selector) {
  return new Promise((resolve) => {
    root.addEventListener("click", function listen({ target }) {
      const tapped = target.closest(selector);
      if (!tapped) return;
      root.removeEventListener("click", listen);
      resolve(tapped);
    });
  });
}

// For those who use keys. Others would only get a ring that looks like a hint.
let usesKeys = false;
addEventListener("keydown", () => (usesKeys = true));
addEventListener("pointerdown", () => (usesKeys = false));
export const offerFocus = (element) => usesKeys && element.focus();

function send(form) {
  htmx.ajax("post", form.getAttribute("hx-post"), { source: form }).catch(() => {}); // failed-requests.js repeats it
}

function moveTheSun() {
  if (endsAt === null) return;
  const left = Math.max(0, endsAt - performance.now());
  sky.style.setProperty("--gone", 1 - left / DRILL_MS);
  sky.classList.toggle("is-last", left === 0);
}

export function train({ ask, show }) {
  const steps = {
    start(form) {
      if ("atOnce" in form.dataset) send(form);
      else speak(wordsOf(form.querySelector("[data-say]")));
    },
    async task(form) {
      endsAt = performance.now() + Number(form.dataset.msLeft);
      form.elements.answer.value = await ask(form);
      send(form);
    },
    async verdict(form) {
      const shown = show(form);
      if (form.dataset.levelUp) speak(form.dataset.levelUp, "news");
      await shown;
      send(form);
    },
    ending(veil) {
      root.classList.add("is-ended");
      if ("right" in veil.dataset) tune([523, 659, 784, 1047, 784, 1047]);
      speak(wordsOf(veil.querySelector("[data-say]")));
      speakOn(veil.dataset.sayNext);
      veil.querySelector("h2").focus();
    },
  };
  const takeStep = () => steps[slot.firstElementChild.dataset.step](slot.firstElementChild);
  slot.addEventListener("htmx:afterSwap", takeStep);
  if (sky) setInterval(moveTheSun, 500);
  takeStep();
}
