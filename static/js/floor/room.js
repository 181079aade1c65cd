// Keeps a screen in step with its room: the same dance, and the server's clock.

const CHECK_MS = 10_000;
const GIVE_UP_MS = 5_000;
const SAMPLES = 8;

export class Room {
  #samples = [];
  #version = -1;
  #unsent = null;
  #sending = false;

  /** `onDance` gets each new dance, and `onProblem` a sentence, or "" when all is well again. */
  constructor(element, onDance, onProblem) {
    Object.assign(this, { element, onDance, onProblem });
    element.addEventListener("news", () => this.check());
    document.addEventListener("visibilitychange", () => document.hidden || this.check());
    setInterval(() => this.check(), CHECK_MS);
    this.check()
      .then(() => this.check())
      .then(() => this.check());
  }

  /** The server's time. The quickest answer of the last few tells best how far off this device's clock is. */
  now() {
    const [best] = [...this.#samples].sort((a, b) => a.tripMs - b.tripMs);
    return Date.now() + (best?.aheadMs ?? 0);
  }

  async check() {
    if (this.#unsent) return this.#send();
    const state = await this.#ask(this.element.dataset.stateUrl);
    if (state?.dance && state.version > this.#version && !this.#sending && !this.#unsent) {
      this.#version = state.version;
      this.onDance(state.dance);
    }
  }

  /** For the king. Changes go one at a time, so that the last one made is the one that stays. */
  lead(fields) {
    this.#unsent = fields;
    this.#send();
  }

  async #send() {
    if (this.#sending) return;
    const body = this.#unsent;
    this.#sending = true;
    const state = await this.#ask(this.element.dataset.leadUrl, { method: "POST", body });
    this.#sending = false;
    if (!state) return; // the next check tries again
    this.#version = state.version ?? -1; // after a refusal, the next check brings the room's own dance back
    if (this.#unsent === body) this.#unsent = null;
    else this.#send();
  }

  async #ask(url, options) {
    const sentAt = Date.now();
    const patience = new AbortController();
    setTimeout(() => patience.abort(), GIVE_UP_MS);
    try {
      const response = await fetch(url, { ...options, signal: patience.signal });
      const state = await response.json();
      const tripMs = Date.now() - sentAt;
      if (state.now) {
        this.#samples = [{ tripMs, aheadMs: state.now - sentAt - tripMs / 2 }, ...this.#samples].slice(0, SAMPLES);
      }
      this.onProblem(state.problem ?? "");
      return state;
    } catch {
      return null; // the news line shows that the page is offline
    }
  }
}
