// The time left in a sitting. It goes by the server's clock, and runs on while the line is down.

import { tune } from "../../sound.js";

const WARNING_SECONDS = 120;
const CHIMES = { soon: [784, 784], over: [784, 659, 523] };

const projector = document.querySelector(".projector");
const clock = projector.querySelector(".time-left");
let deadline = null; // on this device's clock
let wholeSeconds = 0;

export function setClock({ now, endsAt, minutes }) {
  deadline = endsAt ? Date.now() + Date.parse(endsAt) - Date.parse(now) : null;
  wholeSeconds = minutes * 60;
  tick();
}

function tick() {
  clock.hidden = deadline === null;
  if (clock.hidden) return void delete projector.dataset.time;
  const seconds = Math.max(0, Math.ceil((deadline - Date.now()) / 1000));
  let phase = "running";
  if (seconds <= WARNING_SECONDS) phase = seconds ? "soon" : "over";
  if (phase !== projector.dataset.time) tune(CHIMES[phase] ?? [], 0.25);
  projector.dataset.time = phase;
  clock.querySelector("progress").value = seconds / wholeSeconds;
  clock.querySelector("b").textContent = `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
}

setInterval(tick, 250);
