// Shows who is looking into which coconut.

const LINGER_MS = 900; // so that even the quickest look can be seen

export class Peeks {
  #bySeat = new Map();

  constructor(board) {
    this.board = board;
  }

  add(seat, hour) {
    if (this.#bySeat.get(seat)?.dataset.hour === String(hour)) return;
    this.#bySeat.get(seat)?.remove();
    const peek = this.board.cover(hour, "peek", this.board.avatarOf(seat));
    peek.style.setProperty("--seat", seat);
    this.#bySeat.set(seat, peek);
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
  }

  clear() {
    this.#bySeat.clear();
    for (const peek of this.board.all(".peek")) peek.remove();
  }
}
