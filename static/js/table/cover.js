// The cover of a shared device: it takes a deliberate tap to lift, and a page that loses sight of its player forgets the secret.

import { speak } from "../voice.js";

const CALM_MS = 700; // with no finger on the screen, before the cover can be lifted
const LONGEST_WAIT_MS = 3000; // or an impatient child would never get in
const SECOND_TAP_MS = 400;

export class Cover {
  #public = { parts: {} }; // the last push with no secret, and all parts as they stood then
  #sent = {};
  #n = 0;
  #holdsSecret = false;
  #eyesShut = false;
  #timer = 0;
  #cameAt = 0;
  #pressedEarly = false;

  // `reconnect()` makes the server forget too: it sends a secret only on the socket that lifted the cover.
  constructor(stage, reconnect) {
    Object.assign(this, { stage, root: stage.root, reconnect });
    const capture = { capture: true };
    for (const touch of ["pointerdown", "keydown"]) addEventListener(touch, (event) => this.#touched(event), capture);
    addEventListener("click", (event) => this.#clicked(event), capture);
    document.addEventListener("visibilitychange", () => document.hidden && this.forget());
    addEventListener("pagehide", () => this.forget());
  }

  get #button() {
    return this.root.querySelector("#cover button");
  }

  // A push has arrived, and is queued.
  heard(push) {
    Object.assign(this.#sent, push.parts);
    this.#n = push.n;
    this.#holdsSecret = push.uncovered;
    if (!push.uncovered) this.#public = { ...push, parts: { ...this.#sent } };
    else if (document.hidden) this.forget();
  }

  // The others are called back before the moves that they must see.
  begins({ covered, uncovered }) {
    if (this.#eyesShut && !covered && !uncovered) speak(this.root.dataset.eyesOpen, "notice");
    this.#eyesShut = covered || uncovered;
  }

  shown(push) {
    if (!push.parts.cover) return;
    this.#cameAt = performance.now();
    this.#waitForCalm();
    if (push.uncovered) this.#shieldTheBoard();
  }

  // Hides the board at once, and puts back what it held before the cover was lifted.
  forget() {
    if (!this.#holdsSecret) return;
    this.#holdsSecret = false;
    this.root.classList.add("is-forgetting");
    this.reconnect();
    this.stage.show({ ...this.#public, whole: true, events: [], prompt: null, prompts: {}, clock: null, n: this.#n });
    this.stage.afterwards(() => this.root.classList.remove("is-forgetting"));
  }

  #touched({ type, repeat }) {
    this.#pressedEarly = Boolean(this.#button?.disabled) && type === "pointerdown";
    const isImpatient = performance.now() - this.#cameAt > LONGEST_WAIT_MS && !repeat;
    if (this.#button?.disabled && !isImpatient) this.#waitForCalm();
  }

  // A finger that came down too early does not count when it goes up.
  #clicked(event) {
    if (this.#pressedEarly && event.detail && event.target.closest("#cover")) event.stopPropagation();
    this.#pressedEarly = false;
  }

  #waitForCalm() {
    const button = this.#button;
    clearTimeout(this.#timer);
    if (!button) return;
    this.#timer = setTimeout(() => {
      button.disabled = false;
      if (!this.root.querySelector("details[open]")) button.focus();
    }, CALM_MS * this.stage.waitScale);
  }

  // The second half of a double tap on the cover must not land on the board.
  #shieldTheBoard() {
    this.root.classList.add("is-just-uncovered");
    this.stage.wait(SECOND_TAP_MS).then(() => this.root.classList.remove("is-just-uncovered"));
  }
}
