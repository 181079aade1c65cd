// The cards on the table: walking over them with the arrow keys, and coconuts landing on them.

import { thud } from "./sounds.js";

const STEPS = { ArrowLeft: [0, -1], ArrowRight: [0, 1], ArrowUp: [-1, 0], ArrowDown: [1, 0] };

export class Cards {
  #current = null; // the one card in the tab order
  #landed = null; // "place seat" of each coconut that the server has told of

  constructor(board, onTap) {
    Object.assign(this, { board, element: board.querySelector(".spread-of-cards") });
    this.element.addEventListener("click", (event) => {
      const button = event.target.closest('button:not([aria-disabled="true"])');
      if (button) onTap(Number(button.dataset.card), event);
    });
    this.element.addEventListener("focusin", ({ target }) => this.#rove(target.dataset.card));
    this.element.addEventListener("keydown", (event) => this.#walk(event));
  }

  get all() {
    return [...this.element.querySelectorAll("[data-card]")];
  }

  find(card) {
    return this.element.querySelector(`[data-card="${card}"]`);
  }

  focus() {
    this.element.querySelector('[tabindex="0"]')?.focus();
  }

  /** The focus stays on the card that was picked, and would show it to the next player. */
  forget() {
    if (this.element.contains(document.activeElement)) document.activeElement.blur();
    this.#rove(null);
  }

  hasCoconut(card, seat) {
    return this.#falling(seat).some((each) => each.parentElement === this.find(card)) || this.#landed.has(key(this.find(card), seat));
  }

  coconutsLeft(seat) {
    return this.board.querySelectorAll(`[data-basket="${seat}"] .nut`).length - this.#falling(seat).length;
  }

  coconut(seat, look) {
    const coconut = this.board.querySelector(`[data-nut-of="${seat}"]`).content.firstElementChild.cloneNode(true);
    coconut.className = look;
    coconut.dataset.of = seat;
    return coconut;
  }

  /** A move's instant effect, until the server has said where in the pile the coconut lies. False if it cannot be made. */
  drop(card, seat) {
    if (this.hasCoconut(card, seat) || this.coconutsLeft(seat) < 1) return false;
    this.find(card).append(this.coconut(seat, "is-falling"));
    thud();
    return true;
  }

  takeBack() {
    for (const coconut of this.#falling()) coconut.remove();
    for (const card of this.all) card.classList.remove("is-pressed");
  }

  /** After each push. Coconuts that come with a `whole` table were lying there already. */
  update(tappable, whole) {
    for (const button of this.element.querySelectorAll("button")) button.setAttribute("aria-disabled", !tappable);
    this.#rove(this.#current);
    const coconuts = [...this.element.querySelectorAll("[data-nut]")];
    const falling = new Map(this.#falling().map((each) => [key(each.parentElement, each.dataset.of), each]));
    for (const coconut of coconuts) {
      const { nut } = coconut.dataset;
      if (!whole && this.#landed && !this.#landed.has(nut) && !falling.has(nut)) {
        coconut.classList.add("is-landing");
        thud();
      }
    }
    this.#landed = new Set(coconuts.map((coconut) => coconut.dataset.nut));
    for (const [nut, coconut] of falling) if (!tappable || this.#landed.has(nut)) coconut.remove();
  }

  #falling(seat) {
    return [...this.element.querySelectorAll(seat === undefined ? ".is-falling" : `.is-falling[data-of="${seat}"]`)];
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
    do place = (place + down * this.board.dataset.side + right + places.length) % places.length;
    while (!places[place].dataset.card);
    places[place].focus();
  }
}

function key(button, seat) {
  return `${[...button.parentElement.children].indexOf(button)} ${seat}`;
}
