// The projector runs by itself: the server says which slides there are, and they take turns here.

import { tune } from "../sound.js";
import { setClock } from "./projector/clock.js";
import { fit } from "./projector/fit.js";
import { patch } from "./projector/patch.js";

const STEP_MS = 3000;
const FANFARE = [523, 659, 784, 1047, 784, 1047];

const stage = document.querySelector(".slides");
const [hold, next, fullScreen] = ["hold", "next", "full-screen"].map((name) => document.querySelector(`[data-${name}]`));
const slides = () => [...stage.querySelectorAll(".slide")];
let current = null;
let turnTimer = 0;
let stepTimer = 0;

function show(slide) {
  current?.classList.remove("is-on");
  current = slide;
  slide.classList.add("is-on");
  fit(slide);
  clearTimeout(stepTimer);
  stepTimer = 0;
  planStep();
  planTurn();
}

function turn() {
  const all = slides();
  show(all[(all.indexOf(current) + 1) % all.length]);
}

function planTurn() {
  clearTimeout(turnTimer);
  const takesTurns = slides().length > 1 && hold.getAttribute("aria-pressed") === "false";
  if (takesTurns) turnTimer = setTimeout(turn, current.dataset.seconds * 1000);
}

// A podium is revealed from its lowest step up, and once.
function planStep() {
  const step = [...current.querySelectorAll(".step:not(.is-revealed)")].pop();
  if (!step || stepTimer) return;
  stepTimer = setTimeout(() => {
    stepTimer = 0;
    step.classList.add("is-revealed");
    const isLast = !current.querySelector(".step:not(.is-revealed)");
    if (isLast) current.classList.add("is-cheering");
    tune(isLast ? FANFARE : FANFARE.slice(0, 2));
    planStep();
  }, STEP_MS);
}

// `before` holds the slides as they were.
function follow(before) {
  const all = slides();
  setClock(stage.querySelector("[data-now]").dataset);
  hold.hidden = next.hidden = all.length < 2;
  const isNewScene = !before.includes(all[0]) || !current.isConnected;
  if (isNewScene) return show(all[0]);
  fit(current);
  if (before.length < 2 || all.length < 2) planTurn();
  planStep();
}

stage.addEventListener("htmx:beforeSwap", ({ detail }) => {
  if (!detail.shouldSwap) return;
  detail.shouldSwap = false;
  const fresh = Object.assign(document.createElement("template"), { innerHTML: detail.serverResponse }).content;
  if (!fresh.querySelector(".slide")) return location.reload(); // such as the login page
  const before = slides();
  patch(stage, fresh);
  follow(before);
});

hold.addEventListener("click", () => {
  hold.setAttribute("aria-pressed", hold.getAttribute("aria-pressed") === "false");
  planTurn();
});
next.addEventListener("click", turn);
addEventListener("resize", () => fit(current));
follow([]);

/* eslint-disable floor/js -- without these, the button stays hidden */
fullScreen.hidden = !document.fullscreenEnabled;
fullScreen.addEventListener("click", () =>
  document.fullscreenElement ? document.exitFullscreen() : document.documentElement.requestFullscreen(),
);
