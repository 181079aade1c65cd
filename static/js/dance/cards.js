// The cards on the table: walking over them with the arrow keys, and coconuts landing on them.

import { thud } from "./sounds.js";

const SIDE = 5;
const STEPS = { ArrowLeft: [0, -1], ArrowRight: [0, 1], ArrowUp: [-1, 0], ArrowDown: [1, 0] };

export class Cards {
  #current = null; // the one card in the tab order
  #landed = null;

  constructor(board, seat, onTap) {
    Object.assign(this, { board, seat, element: board.querySelector(".spread-of-cards") });
    this.element.addEventListener("click", ({ target }) => {
      const button = target.closest("button");
      if (button && button.ariaDisabled !== "true") onTap(Number(button.dataset.card));
    });
    this.element.addEventListener("focusin", ({ target }) => this.#rove(target.dataset.card));
    this.element.addEventListener("keydown", (event) => this.#walk(event));
  }

  get all() {
    return [...this.element.querySelectorAll("[data-card]")];
  }

  get falling() {
    return this.element.querySelectorAll(".is-falling");
  }

  find(card) {
    return this.element.querySelector(`[data-card="${card}"]`);
  }

  focus() {
    this.element.querySelector('[tabindex="0"]')?.focus();
  }

  hasOwnCoconut(card) {
    return Boolean(this.find(card).querySelector(".is-falling")) || this.#hasLanded(this.find(card));
  }

  /** The tap's instant effect, until the server has said where in the pile the coconut lies. */
  drop(card) {
    this.find(card).append(this.board.querySelector("[data-own-nut]").content.cloneNode(true));
    thud();
  }

  takeBack() {
    for (const coconut of this.falling) coconut.remove();
    for (const card of this.all) card.classList.remove("is-pressed");
  }

  /** After each push. Coconuts that come with a `whole` table were lying there already. */
  update(tappable, whole) {
    for (const button of this.element.querySelectorAll("button")) button.ariaDisabled = String(!tappable);
    this.#rove(this.#current);
    const coconuts = [...this.element.querySelectorAll("[data-nut]")];
    for (const coconut of coconuts) {
      const isNew = !whole && this.#landed && !this.#landed.has(coconut.dataset.nut);
      if (isNew && !coconut.dataset.nut.endsWith(` ${this.seat}`)) {
        coconut.classList.add("is-landing");
        thud();
      }
    }
    this.#landed = new Set(coconuts.map((coconut) => coconut.dataset.nut));
    for (const coconut of this.falling) {
      if (!tappable || this.#hasLanded(coconut.parentElement)) coconut.remove();
    }
  }

  #hasLanded(button) {
    return this.#landed.has(`${[...button.parentElement.children].indexOf(button)} ${this.seat}`);
  }

  #rove(card) {
    const buttons = [...this.element.querySelectorAll("button")];
    const current = buttons.find((button) => button.dataset.card === card) ?? buttons[buttons.length >> 1];
    this.#current = current?.dataset.card;
    for (const button of buttons) button.tabIndex = button === current ? 0 : -1;
  }

  #walk(event) {
    if (!STEPS[event.key]) return;
    event.preventDefault();
    const places = [...event.target.parentElement.children];
    const [down, right] = STEPS[event.key];
    let place = places.indexOf(event.target);
    // Left and Right run on into the next row, so that no gap can cut a card off.
    do place = (place + down * SIDE + right + places.length) % places.length;
    while (!places[place].dataset.card);
    places[place].focus();
  }
}
