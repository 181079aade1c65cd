// A limit in minutes, as a sun that crosses the sky too slowly to hurry anyone. The server keeps the real time.

import { speak } from "../voice.js";

const REDRAW_MS = 5000;

export class Limit {
  #timer = 0;

  constructor(element, stage) {
    Object.assign(this, { element, stage });
  }

  // `limit` is {left, of, running} in milliseconds, as it stood at `heardAt`, or null once the match is over.
  set(limit, heardAt) {
    clearTimeout(this.#timer);
    if (!limit) return;
    const { element } = this;
    const left = limit.left - (limit.running ? performance.now() - heardAt : 0);
    if (left > 0) {
      element.style.setProperty("--gone", 1 - left / limit.of);
      element.setAttribute("aria-label", element.dataset.minutes.replace("#", Math.ceil(left / 60_000)));
      if (limit.running) this.#timer = setTimeout(() => this.set(limit, heardAt), Math.min(left, REDRAW_MS));
    } else if (!element.classList.contains("is-last")) {
      const words = element.textContent.trim();
      element.classList.add("is-last");
      element.setAttribute("aria-label", words);
      speak(words, "notice");
      this.stage.announce(words);
    }
  }
}
