// The dance floor's page: alone, as a room's king, or as one who follows.

import { adding, atTempo, drumming, positionAt, removing, showing } from "./dance.js";
import { keepDrumming } from "./drums.js";
import { Room } from "./room.js";
import { Stage } from "./stage.js";

const TICK_MS = 15;

const form = document.querySelector("[data-floor]");
const setUp = JSON.parse(form.dataset.floor);
const { mostSteps, tempos } = setUp;
const stage = new Stage(form, setUp);
const roomElement = form.closest("[data-room]");
const room = roomElement && new Room(roomElement, adopt, showProblem);
let dance;

const now = () => room?.now() ?? Date.now();
const stepNow = () => positionAt(dance, now()).step;
const retimed = (change) =>
  atTempo(dance, Math.min(tempos.fastest, Math.max(tempos.slowest, dance.tempo + change)), now());

const hasSteps = () => dance.cards.length > 0;
// What each control does, and when it can.
const ACTIONS = {
  add: [(card) => adding(dance, card), () => dance.cards.length < mostSteps],
  show: [(step) => showing(dance, step), hasSteps],
  remove: [() => removing(dance, stepNow()), hasSteps],
  previous: [() => showing(dance, stepNow() - 1), hasSteps],
  next: [() => showing(dance, stepNow() + 1), hasSteps],
  drums: [() => (dance.startsAt === null ? drumming(dance, now()) : showing(dance, stepNow())), hasSteps],
  slower: [() => retimed(-tempos.step), () => dance.tempo > tempos.slowest],
  faster: [() => retimed(tempos.step), () => dance.tempo < tempos.fastest],
};

function adopt(next) {
  dance = next;
  form.elements.steps.value = dance.cards.join("-");
  form.elements.tempo.value = dance.tempo;
  tick();
  if (form.matches(".follows")) return;
  // Not `disabled`, which would drop the keyboard's focus from a control that has just reached its limit.
  for (const button of form.querySelectorAll("[data-do]")) {
    button.setAttribute("aria-disabled", !ACTIONS[button.dataset.do][1]());
  }
  form.querySelector("[data-needs-steps]").disabled = !hasSteps();
  form.querySelector(".floor-drums").setAttribute("aria-pressed", dance.startsAt !== null);
  const tempo = form.querySelector(".floor-tempo");
  if (Number(tempo.value) !== dance.tempo) tempo.value = dance.tempo;
}

function tick() {
  const time = now();
  stage.draw(dance, positionAt(dance, time));
  keepDrumming(dance, time);
}

function showProblem(sentence) {
  Object.assign(form.querySelector(".floor-problem"), { textContent: sentence, hidden: !sentence });
}

function passOn() {
  const fields = new FormData(form);
  if (!room) {
    // The address is the dance, so a reload or a bookmark keeps it.
    const query = new URLSearchParams({ steps: fields.get("steps"), tempo: dance.tempo });
    return history.replaceState(null, "", `?${query}`);
  }
  fields.set("step", dance.step);
  fields.set("starts_at", dance.startsAt ?? "");
  room.lead(fields);
}

form.addEventListener("click", ({ target }) => {
  const button = target.closest("[data-do]");
  if (!button || button.matches("[aria-disabled=true]")) return;
  adopt(ACTIONS[button.dataset.do][0](Number(button.value)));
  passOn();
  // What was saved is no longer the dance on show.
  if (/add|remove/.test(button.dataset.do)) form.querySelector("#saved")?.replaceChildren();
  if (button.dataset.do === "drums") form.querySelector(".floor-stage").scrollIntoView({ block: "nearest" });
});

// A browser stays silent until its page is tapped. Any tap will do, and this button asks for one.
addEventListener("click", () => form.querySelector(".floor-listen")?.remove(), { once: true });

adopt(setUp.dance);
setInterval(tick, TICK_MS);
