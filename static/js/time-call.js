// "Two minutes left" and "Time", shown and spoken as the end of a sitting comes.

import { tune } from "./sound.js";
import { speak } from "./voice.js";

const SOON_MS = 120_000;
const NEW_FOR_MS = 5000;
const calls = [...document.querySelectorAll(".time-call [data-when]")];
let timer = 0;

// With Infinity there is no end. A clock that is not `running` stays where it is.
export function setTimeLeft(ms, running = true) {
  clearTimeout(timer);
  const when = ms <= 0 ? "up" : ms <= SOON_MS ? "soon" : null;
  for (const call of calls) {
    const isDue = call.dataset.when === when;
    if (isDue && call.hidden) {
      tune(when === "up" ? [784, 659, 523] : [784, 784], 0.15);
      speak(call.textContent.trim(), "notice");
      call.classList.remove("is-old");
      setTimeout(() => call.classList.add("is-old"), NEW_FOR_MS);
    }
    call.hidden = !isDue;
  }
  if (!running || ms <= 0 || ms === Infinity) return;
  const endsAt = Date.now() + ms;
  timer = setTimeout(() => setTimeLeft(endsAt - Date.now()), ms > SOON_MS ? ms - SOON_MS : ms);
}
