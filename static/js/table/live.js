// A live table: connects the stage to the server.

import { Line } from "../line.js";
import { recall, remember } from "../remember.js";
import { tone, tune } from "../sound.js";
import { Clock } from "./clock.js";
import { offerReactions, showPresence, showReaction } from "./company.js";
import { Stage } from "./stage.js";

const root = document.querySelector(".table");
const toast = root.querySelector(".toast");
const clock = new Clock(root.querySelector(".clock"));
const title = document.title;
const seenKey = `seen:${root.dataset.key}:${root.dataset.seats ?? root.dataset.seat}`;

let received = recall(seenKey) ?? 0; // this page has these moves, shown or queued
let seen = received;
let here = null;
let asked = null;
let ended = false;
let toastTimer = 0;

const stage = await Stage.open(root, { send, onSeen, onShown });
const line = new Line({
  address: () => `${root.dataset.socket}?seen=${received}&language=${document.documentElement.lang}`,
  beat: () => ({ seen }),
  onMessage,
  onDown: () => stage.afterwards(() => undo({ code: "offline" })),
});

function send(move, seat = stage.seat) {
  const from = stage.shared ? { seat, prompt: stage.prompts[seat] } : { prompt: stage.prompt };
  const sent = line.send({ type: "move", ...from, move });
  if (!sent) queueMicrotask(() => refuse({ code: "offline", message: root.dataset.offline }));
  return sent;
}

function onMessage(message) {
  if (message.type === "table") {
    received = message.n;
    callToMove(message.prompt);
    stage.show({ ...message, heardAt: performance.now() });
  } else if (message.type === "refused") {
    stage.afterwards(() => refuse(message));
  } else if (message.type === "reaction") {
    showReaction(stage, message);
  } else if (message.here) {
    here = message.here;
    showPresence(root, here);
  }
}

function onSeen(number) {
  seen = number;
  remember(seenKey, seen);
}

function onShown(push) {
  if (push.whole) line.send({ type: "seen", seen });
  clock.set(push.clock, push.heardAt);
  showPresence(root, here);
  root.classList.toggle("is-my-move", Boolean(push.prompt));
  // Keyboards and screen readers must not reach what a veil covers.
  const veil = root.querySelector("#notice:not([hidden]), #ending:not([hidden])");
  root.querySelector(".stage").inert = Boolean(veil);
  if (push.parts.notice) veil?.querySelector("button")?.focus();
  if (!root.querySelector("#ending").hidden && !ended) end(push);
}

// Comes before the animations, which wait while the tab is hidden.
function callToMove(prompt) {
  document.title = prompt ? `${root.dataset.yourMove} ${title}` : title;
  if (prompt && !asked) {
    const cue = () => tune([660, 880], 0.09);
    if (document.hidden) cue();
    else queueMicrotask(() => stage.afterwards(cue));
  }
  asked = prompt;
}

function end(push) {
  ended = true;
  remember(seenKey, null);
  if (!push.whole) tune([523, 659, 784, 1047, 784, 1047]);
  root.querySelector("#ending h2").focus();
  for (const control of root.querySelectorAll("[data-while-running]")) control.hidden = true;
  htmx.trigger(root, "ended");
}

function undo(refusal) {
  for (const pressed of root.querySelectorAll(".is-pressed")) pressed.classList.remove("is-pressed");
  stage.game.refused?.(refusal);
}

function refuse(refusal) {
  undo(refusal);
  tone(220, { to: 160, type: "triangle" });
  toast.textContent = refusal.message;
  clearTimeout(toastTimer);
  toastTimer = setTimeout(() => (toast.textContent = ""), 3000);
}

// <button data-move='{"type": "roll"}'> needs no script of its own.
root.addEventListener("click", ({ target }) => {
  const button = target.closest("[data-move]");
  if (button && !button.classList.contains("is-pressed")) {
    if (!button.closest(".drawer")) button.classList.add("is-pressed");
    const move = JSON.parse(button.dataset.move);
    // A player who takes their seat back gets a clock, so first they see what they missed.
    if (move.type === "return") stage.afterwards(() => send(move));
    else send(move);
  }
  for (const drawer of root.querySelectorAll(".table-bar details[open]")) {
    if (!drawer.querySelector("summary").contains(target)) drawer.open = false;
  }
});
addEventListener("pagehide", () => line.send({ type: "seen", seen }));
offerReactions(root, line);
