// Shows who is looking into which coconut.

import { hourOf, pointAt } from "./board.js";

const LINGER_MS = 900; // so that even the quickest look can be seen
// Distances from a coconut's middle, in hundredths of the board's width.
const ON_THE_LID = 7;
const BEYOND_THE_RIM = 5;

export class Peeks {
  #bySeat = new Map();

  constructor(board) {
    this.board = board;
  }

  add(seat, hour) {
    if (this.#bySeat.get(seat)?.dataset.hour === String(hour)) return;
    this.#bySeat.get(seat)?.remove();
    const peek = this.board.cover(hour, "peek", this.board.avatarOf(seat));
    peek.dataset.seat = seat;
    this.#bySeat.set(seat, peek);
    this.#arrange();
  }

  // `hours` goes by seat, with 0 for those who have nothing open.
  show(hours) {
    hours.forEach((hour, seat) => {
      const peek = this.#bySeat.get(seat);
      if (hour) {
        this.add(seat, hour);
      } else if (peek) {
        this.#bySeat.delete(seat);
        this.board.stage.wait(LINGER_MS).then(() => peek.remove());
      }
    });
    this.#arrange();
  }

  clear() {
    this.#bySeat.clear();
    for (const peek of this.board.all(".peek")) peek.remove();
  }

  #arrange() {
    for (const peek of this.board.all(".peek")) {
      const { x, y } = this.#placeOf(peek);
      peek.style.setProperty("--aside-x", x);
      peek.style.setProperty("--aside-y", y);
    }
  }

  // Each seat has its own place on a lid. Where this page shows the inside, faces line the rim that is nearest the die.
  #placeOf(peek) {
    const { board } = this;
    const hour = hourOf(peek);
    const opened = board.find(`.opened[data-hour="${hour}"]`);
    if (!opened) return pointAt(1.5 * (peek.dataset.seat - 1), ON_THE_LID);
    const crowd = board.all(`.peek[data-hour="${hour}"]`);
    const fromMiddle = crowd.indexOf(peek) - (crowd.length - 1) / 2;
    const rim = parseFloat(getComputedStyle(opened).getPropertyValue("--size")) / 2;
    return pointAt(hour + 6 + 0.85 * fromMiddle, rim + BEYOND_THE_RIM);
  }
}
