// The search on a shared device. Each player drags coconuts from their own pile, all at once; or taps their
// face, and then a card.

import { squeak } from "./sounds.js";

const SLIP = 12; // pixels that a tap may move
const SECOND_TAP_MS = 600;

export class Race {
  #fingers = new Map(); // by pointer: what it came down on, and the coconut that it carries
  #chosen = null; // the seat whose face was tapped
  #droppedAt = -Infinity;

  constructor(stage, board, cards, place) {
    Object.assign(this, { stage, board, cards, place, supplies: [...board.querySelectorAll(".supply")] });
    // A browser sends no click while another finger is down, so a tap is taken from its pointer too.
    board.addEventListener("pointerdown", (event) => this.#down(event));
    addEventListener("pointermove", (event) => this.#move(event));
    addEventListener("pointerup", (event) => this.#up(event));
    addEventListener("pointercancel", (event) => this.#letGo(event.pointerId));
    board.addEventListener("click", ({ target, detail }) => this.#press(target.closest(".supply button"), !detail));
    // Or two fingers would zoom the page, and Chrome would take a quick drag for a fling.
    board.addEventListener("touchmove", (event) => this.#fingers.size && event.preventDefault(), { passive: false });
    addEventListener("keydown", (event) => {
      if (stage.veiled || event.ctrlKey || event.metaKey || event.altKey) return;
      this.#press(this.supplies[Number(event.key) - 1]?.querySelector(".take"), true);
    });
  }

  get #isOn() {
    return Boolean(this.board.querySelector(".take:enabled"));
  }

  /** A tap on a card. The face is let go at once, or the next child's tap would spend this one's coconut. */
  tap(card) {
    if (!this.#isOn) return;
    if (this.#chosen !== null) {
      this.#drop(card, this.#chosen);
    } else if (performance.now() - this.#droppedAt > SECOND_TAP_MS) {
      this.stage.say(this.board.querySelector(".by-tapping").textContent);
      if (this.stage.reducedMotion) return;
      for (const face of this.board.querySelectorAll(".take:enabled")) {
        face.animate({ transform: ["none", "scale(1.12)", "none"] }, { duration: 250, iterations: 2 });
      }
    }
  }

  focus() {
    this.board.querySelector(".take:enabled")?.focus();
  }

  /** After each push. */
  update() {
    for (const supply of this.supplies) {
      const [seat, asked] = [seatOf(supply), Boolean(supply.querySelector("[data-asked]"))];
      for (const button of supply.querySelectorAll("button")) button.disabled = !asked;
      if (asked) continue;
      supply.querySelector(".finish").classList.remove("is-pressed");
      if (this.#chosen === seat) this.#choose(null);
      for (const [pointer, finger] of this.#fingers) if (finger.seat === seat) this.#letGo(pointer);
    }
  }

  #choose(seat) {
    this.#chosen = seat;
    for (const supply of this.supplies) {
      supply.querySelector(".take").setAttribute("aria-pressed", seatOf(supply) === seat);
    }
  }

  #drop(card, seat) {
    this.#droppedAt = performance.now();
    if (this.#chosen === seat) this.#choose(null);
    this.place(card, seat);
  }

  // Twice is the same as once.
  #press(button, byKey = false) {
    if (!button || button.disabled) return;
    const seat = seatOf(button);
    if (button.matches(".take")) {
      if (this.#chosen !== seat) squeak();
      this.#choose(seat);
      if (byKey) this.cards.focus();
    } else if (!button.classList.contains("is-pressed") && this.cards.coconutsLeft(seat)) {
      button.classList.add("is-pressed");
      this.stage.send({ type: "done" }, seat);
    }
  }

  #down(event) {
    const button = event.target.closest(".supply button:enabled, #cards button");
    if (!button || event.button || !this.#isOn) return;
    const seat = button.matches(".take") ? seatOf(button) : null;
    this.#fingers.set(event.pointerId, { button, seat, x: event.clientX, y: event.clientY });
  }

  #move(event) {
    const finger = this.#fingers.get(event.pointerId);
    if (!finger || finger.seat === null) return;
    if (!finger.coconut && Math.hypot(event.clientX - finger.x, event.clientY - finger.y) <= SLIP) return;
    finger.coconut ??= this.board.appendChild(this.cards.coconut(finger.seat, "is-carried"));
    const origin = this.board.getBoundingClientRect();
    finger.coconut.style.transform = `translate(${event.clientX - origin.left}px, ${event.clientY - origin.top}px)`;
    finger.over = buttonUnder(event);
    this.#showTargets();
  }

  #up(event) {
    const finger = this.#fingers.get(event.pointerId);
    if (!finger) return;
    this.#letGo(event.pointerId);
    const button = buttonUnder(event);
    const card = button?.dataset.card;
    if (finger.seat !== null && card) this.#drop(Number(card), finger.seat);
    else if (button === finger.button && card) this.tap(Number(card));
    else if (button === finger.button) this.#press(button);
  }

  #letGo(pointer) {
    this.#fingers.get(pointer)?.coconut?.remove();
    this.#fingers.delete(pointer);
    this.#showTargets();
  }

  #showTargets() {
    const targets = [...this.#fingers.values()].map((finger) => finger.over);
    for (const card of this.cards.all) card.classList.toggle("is-target", targets.includes(card));
  }
}

const seatOf = (element) => Number(element.closest(".supply").dataset.supply);
const buttonUnder = (event) => document.elementFromPoint(event.clientX, event.clientY)?.closest("button");
