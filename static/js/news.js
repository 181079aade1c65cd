// An element with `data-news` gets the event `news` whenever its topic changes, and htmx takes it from there.

import { Line } from "./line.js";

const LEAST_GAP_MS = 400;
const lines = new Map();

// A tap is lost if its control is swapped out between down and up, so live updates wait for the finger.
let pressed = null;
const overdue = new Set();

function release() {
  pressed = null;
  for (const element of overdue) htmx.trigger(element, "news");
  overdue.clear();
}

addEventListener("pointerdown", ({ target }) => (pressed = target.closest("a, button, input, label, summary")), true);
for (const name of ["pointerup", "pointercancel", "contextmenu", "blur"]) addEventListener(name, release);

function follow(element) {
  let timer = 0;
  let toldAt = 0;
  const tell = () => {
    timer = 0;
    toldAt = Date.now();
    htmx.trigger(element, "news");
  };
  const onMessage = ({ type }) => {
    if (type === "changed" && !timer) timer = setTimeout(tell, Math.max(0, toldAt + LEAST_GAP_MS - Date.now()));
  };
  lines.set(element, new Line({ address: () => element.dataset.news, onMessage }));

  // A swap that changes nothing would still cost a half-made choice. A drawer with an id stays open.
  let shown = null;
  let opened = [];
  element.addEventListener("htmx:beforeSwap", ({ detail }) => {
    const cause = detail.requestConfig.triggeringEvent?.type;
    const isUnasked = detail.requestConfig.elt === element && (!cause || cause === "news");
    if (isUnasked && element.contains(pressed)) {
      overdue.add(element);
      return void (detail.shouldSwap = false);
    }
    if (cause !== "news") return void (shown = null);
    const html = detail.serverResponse.replace(/name="csrfmiddlewaretoken" value="\w+"/g, "");
    if (html === shown) detail.shouldSwap = false;
    shown = html;
    opened = [...element.querySelectorAll("details[id][open]")].map(({ id }) => id);
  });
  element.addEventListener("htmx:afterSwap", () => {
    for (const id of opened.splice(0)) document.getElementById(id)?.setAttribute("open", "");
  });
}

function keepUp() {
  for (const [element, line] of lines) {
    if (element.isConnected) continue;
    line.close();
    lines.delete(element);
  }
  for (const element of document.querySelectorAll("[data-news]")) if (!lines.has(element)) follow(element);
}

// No sooner, or a socket's first word could come before htmx listens for it.
document.addEventListener("htmx:load", keepUp);
