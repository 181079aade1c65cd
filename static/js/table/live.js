// A live table: connects the stage to the server.

import { Line } from "../line.js";
import { recall, remember } from "../remember.js";
import { tone, tune } from "../sound.js";
import { setTimeLeft } from "../time-call.js";
import { speak } from "../voice.js";
import { Clock } from "./clock.js";
import { offerReactions, showPresence, showReaction } from "./company.js";
import { Cover } from "./cover.js";
import { leadOn } from "./ending.js";
import { Limit } from "./limit.js";
import { Stage, swapIn } from "./stage.js";

const SPEAKING_PARTS = ["ending", "away", "notice", "cover"]; // the first that has something to say is heard
const FANFARE = [523, 659, 784, 1047, 784, 1047, 1047, 1319, 1568];

const root = document.querySelector(".table");
const toast = root.querySelector(".toast");
const title = document.title;
const seenKey = `seen:${root.dataset.key}:${root.dataset.seats ?? root.dataset.seat}`;

let received = recall(seenKey) ?? 0; // this page has these moves, shown or queued
let seen = received;
let here = null;
let asked = null;
let ended = false;
let toastTimer = 0;

const stage = await Stage.open(root, { send, onSeen, onShown });
const clock = root.querySelector(".clock") && new Clock(root.querySelector(".clock"));
const limit = root.querySelector(".limit") && new Limit(root.querySelector(".limit"), stage);
const cover = stage.shared ? new Cover(stage, () => line.restart()) : null;
const line = new Line({
  address: () => `${root.dataset.socket}?seen=${received}&language=${document.documentElement.lang}`,
  beat: () => ({ seen }),
  onMessage,
  onDown() {
    cover?.forget();
    stage.afterwards(() => undo({ code: "offline" }));
  },
});

function send(move, seat = stage.seat) {
  const from = stage.shared ? { seat, prompt: stage.prompts[seat] } : { prompt: stage.prompt };
  const sent = line.send({ type: "move", ...from, move });
  if (!sent) queueMicrotask(() => refuse({ code: "offline", message: root.dataset.offline, spoken: root.dataset.offlineSpoken }));
  return sent;
}

function onMessage(message) {
  if (message.type === "table") {
    onPush({ ...message, heardAt: performance.now() });
  } else if (message.type === "refused") {
    stage.afterwards(() => refuse(message));
  } else if (message.type === "reaction") {
    showReaction(stage, message);
  } else if (message.here) {
    here = message.here;
    showPresence(root, here);
  }
}

function onPush(push) {
  received = push.n;
  callToMove(push.prompt);
  // A seat is taken back at once, however many moves are still to be shown.
  if (push.parts.away) {
    swapIn("away", push.parts.away);
    delete push.parts.away;
    root.querySelector("#away.card button")?.focus();
  }
  // Moves must not be played behind a veil.
  if (push.events.length && (push.parts.notice || push.parts.cover)) {
    stage.afterwards(() => root.classList.add("is-catching-up"));
  }
  if (cover) stage.afterwards(() => cover.begins(push));
  stage.show(push);
  cover?.heard(push);
}

function onSeen(number) {
  seen = number;
  remember(seenKey, seen);
}

function onShown(push) {
  if (push.whole) line.send({ type: "seen", seen });
  const isOver = !root.querySelector("#ending").hidden;
  clock?.set(push.clock, push.heardAt);
  limit?.set(isOver ? null : push.limit, push.heardAt);
  const time = !isOver && push.time;
  setTimeLeft(time ? time.left - (time.running ? performance.now() - push.heardAt : 0) : Infinity, time?.running);
  showPresence(root, here);
  root.classList.toggle("is-my-move", Boolean(push.prompt));
  root.classList.remove("is-catching-up");
  cover?.shown(push);
  stage.sayInstead(SPEAKING_PARTS.map((id) => document.getElementById(id)?.dataset.say).find(Boolean) ?? "");
  if (push.parts.notice) root.querySelector("#notice button")?.focus();
  if (isOver && !ended) end(push);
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
  root.classList.add("is-ended");
  const cheers = root.classList.toggle("is-cheering", Boolean(root.querySelector("#ending[data-cheer]")));
  if (!push.whole && !root.querySelector("#ending[data-void]")) tune(cheers ? FANFARE : [523, 659, 784]);
  root.querySelector("#ending h2").focus();
  for (const control of root.querySelectorAll("[data-while-running]")) control.hidden = true;
  htmx.trigger(root, "ended");
  leadOn(root);
}

function undo(refusal) {
  for (const pressed of root.querySelectorAll(".is-pressed")) pressed.classList.remove("is-pressed");
  stage.game.refused?.(refusal);
}

function refuse(refusal) {
  undo(refusal);
  tone(220, { to: 160, type: "triangle" });
  toast.textContent = refusal.message;
  if (refusal.spoken) speak(refusal.spoken, "notice");
  clearTimeout(toastTimer);
  toastTimer = setTimeout(() => (toast.textContent = ""), 3000);
}

// <button data-move='{"type": "roll"}'> needs no script of its own. On a shared device, data-mover may name its seat.
root.addEventListener("click", ({ target }) => {
  // A face that a bot holds is a way back too.
  const face = target.closest("[data-face]");
  const button = target.closest("[data-move]") ?? root.querySelector(`#away [data-mover="${face?.dataset.face}"]`);
  if (button && !button.classList.contains("is-pressed")) {
    if (!button.closest(".drawer")) button.classList.add("is-pressed");
    send(JSON.parse(button.dataset.move), Number(button.dataset.mover ?? stage.seat));
  }
  for (const drawer of root.querySelectorAll(".table-bar details[open]")) {
    if (!drawer.querySelector("summary").contains(target)) drawer.open = false;
  }
});
// Moves pile up in a hidden tab, and the server gives their player the time to watch them.
document.addEventListener("visibilitychange", () => {
  if (!document.hidden && seen < received) line.send({ type: "seen", seen, behind: true });
});
addEventListener("pagehide", () => line.send({ type: "seen", seen }));
offerReactions(stage, line);
