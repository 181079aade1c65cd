// The guided match. A hand points at the next thing to tap. It goes by the player's notes, and knows no more.

import { hourOf } from "./board.js";

export class Guide {
  constructor(board, notes) {
    Object.assign(this, { board, notes, hand: board.picture("pointer", "hand", board.root.dataset.tableArt) });
  }

  point(choice) {
    this.hand.parentElement?.classList.remove("is-pointed-at");
    this.hand.remove();
    const target = this.#target(choice);
    target?.append(this.hand);
    target?.classList.add("is-pointed-at");
  }

  #target({ step, hour }) {
    const { board } = this;
    const seen = this.notes.byHour;
    const hours = board.all(".nut").map(hourOf);
    const winning = hours.find((at) => seen.has(at) && !board.holds(seen.get(at)));
    const unseen = hours.find((at) => !seen.has(at)) ?? hours[0];
    switch (step) {
      case "close":
        return board.find(".tray button");
      case "joker":
        return board.find(`[data-action="${winning ? "guess" : "look"}"]`);
      case "look":
        return board.nut(unseen);
      case "swap":
      case "guess":
        return board.nut(winning ?? unseen);
      case "second":
        return board.nut(((hour + 5) % 12) + 1);
      case "colour": {
        const lacking = [0, 1, 2, 3, 4, 5].filter((colour) => !board.holds(colour));
        const untried = lacking.find((colour) => ![...seen.values()].includes(colour)) ?? lacking[0];
        return board.find(`button[data-colour="${seen.get(hour) ?? untried}"]`);
      }
      default:
        return null; // the die has a hand of its own
    }
  }
}
