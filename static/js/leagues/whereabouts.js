// A page on which children wait: it speaks its `data-call` whenever that changes, and calls the time.

import { setTimeLeft } from "../time-call.js";
import { speak } from "../voice.js";

// An old tablet's own clock may be far off.
const ahead = Date.now() - 1000 * document.querySelector("[data-server-time]").dataset.serverTime;
let said = "";

function follow() {
  const end = document.querySelector("[data-ends-at]");
  setTimeLeft(end ? 1000 * end.dataset.endsAt + ahead - Date.now() : Infinity);
  const call = document.querySelector("[data-call]")?.dataset.call ?? "";
  if (call !== said) speak((said = call));
}

document.addEventListener("htmx:afterSwap", follow);
follow();
