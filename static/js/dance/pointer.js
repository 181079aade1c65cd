// Teaching by pointing, for the guided match and the practice page.

import { setCard, stillness, turn } from "./monkey.js";

export const deck = () => JSON.parse(document.querySelector("#deck-poses").textContent);

/** How far each of the eight segments is from the target's, in degrees. */
export const errors = (pose, target) => pose.map((angle, segment) => Math.abs(turn(angle, target[segment])));

const SHORTEST_DRAG = 10; // pixels; less would be taken for a tap

function middleOf(element) {
  const box = element.getBoundingClientRect();
  return { x: box.left + box.width / 2, y: box.top + box.height / 2 };
}

export class Pointer {
  #route = "";
  #showAgain = null;
  #watched = null;
  // A workshop that has just opened gets its size a moment later.
  #resizes = new ResizeObserver(() => this.#showAgain?.());

  constructor(board) {
    Object.assign(this, { board, hand: board.querySelector(".pointer") });
  }

  hide() {
    this.#showAgain = null;
    this.hand.hidden = true;
    this.#route = "";
  }

  /** Points at an element, or from one element to another. */
  at(element, then = element) {
    this.#showAgain = null;
    this.#travel(middleOf(element), middleOf(then));
  }

  /** Lays the card under the monkey and shows the next hand or foot to pull. False if there is none left. */
  showDrag(bender, card, target, tolerance) {
    const ghost = bender.element.querySelector(".ghost");
    ghost.hidden = false;
    setCard(ghost, card);
    const segment = errors(bender.pose, target).findIndex((error) => error > tolerance);
    if (segment < 0 || bender.isHeld) {
      this.hide();
      return segment >= 0;
    }
    const way = (joint) => [bender.spot(joint, bender.pose), bender.spot(joint, target)];
    const length = ([from, to]) => Math.hypot(to.x - from.x, to.y - from.y);
    const [middle, end] = [0, 1].map((part) => way(segment - (segment % 2) + part));
    // The elbow or knee, only where the hand or foot is in its place already.
    this.#travel(...(length(end) < Math.min(SHORTEST_DRAG, length(middle)) ? middle : end));
    this.#showAgain = () => this.showDrag(bender, card, target, tolerance);
    if (this.#watched !== bender) this.#resizes.observe(bender.element);
    this.#watched = bender;
    return true;
  }

  #travel(...spots) {
    const origin = this.board.getBoundingClientRect();
    const [from, to] = spots.map(({ x, y }) => `translate(${Math.round(x - origin.left)}px, ${Math.round(y - origin.top)}px)`);
    if (this.#route === from + to) return;
    this.#route = from + to;
    this.hand.hidden = false;
    for (const animation of this.hand.getAnimations()) animation.cancel();
    // With reduced motion the hand still shows both ends, without the way between them.
    const easing = stillness.matches ? "step-end" : "ease-in-out";
    const frames = [from, from, to, to].map((transform) => ({ transform, easing }));
    this.hand.animate(frames, { duration: 2100, iterations: Infinity });
  }
}
