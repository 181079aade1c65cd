// Teaching by pointing, for the guided match and the practice page.

import { setCard, stillness, turn } from "./monkey.js";

export const deck = () => JSON.parse(document.querySelector("#deck-poses").textContent);

/** How far each of the eight segments is from the target's, in degrees. */
export const errors = (pose, target) => pose.map((angle, segment) => Math.abs(turn(angle, target[segment])));

function middleOf(element) {
  const box = element.getBoundingClientRect();
  return { x: box.left + box.width / 2, y: box.top + box.height / 2 };
}

export class Pointer {
  #route = "";

  constructor(board) {
    Object.assign(this, { board, hand: board.querySelector(".pointer") });
  }

  hide() {
    this.hand.hidden = true;
    this.#route = "";
  }

  /** Points at an element, or from one element to another. */
  at(element, then = element) {
    this.#travel(middleOf(element), middleOf(then));
  }

  /** Lays the card under the monkey and shows the next drag. False if there is none left to make. */
  showDrag(bender, card, target, tolerance) {
    const ghost = bender.element.querySelector(".ghost");
    ghost.hidden = false;
    setCard(ghost, card);
    const joint = errors(bender.pose, target).findIndex((error) => error > tolerance);
    if (joint < 0 || bender.isHeld) this.hide();
    else this.#travel(bender.spot(joint, bender.pose), bender.spot(joint, bender.pose.with(joint, target[joint])));
    return joint >= 0;
  }

  #travel(...spots) {
    const origin = this.board.getBoundingClientRect();
    const [from, to] = spots.map(({ x, y }) => `${Math.round(x - origin.left)}px ${Math.round(y - origin.top)}px`);
    if (this.#route === from + to) return;
    this.#route = from + to;
    this.hand.hidden = false;
    for (const animation of this.hand.getAnimations()) animation.cancel();
    // With reduced motion the hand still shows both ends, without the way between them.
    const easing = stillness.matches ? "step-end" : "ease-in-out";
    const frames = [from, from, to, to].map((translate) => ({ translate, easing }));
    this.hand.animate(frames, { duration: 2100, iterations: Infinity });
  }
}
