// The guided match. A hand points at the next thing to tap. At first the guide also sticks a note on each coconut
// that this player has seen into, to show that the monkeys travel with it. It knows no more than the player does.

import { hourOf, turned } from "./board.js";

const MONKEYS_WITH_HELP = 3;

export class Guide {
  #seen = new Map(); // hour → colour

  constructor(board) {
    this.board = board;
    this.hand = board.picture("pointer", "hand");
  }

  follow(event) {
    const moved = {
      turn: turned,
      swap: (hour) => ({ [event.a]: event.b, [event.b]: event.a })[hour] ?? hour,
    }[event.type];
    if (!moved) return;
    this.#seen = new Map([...this.#seen].map(([hour, colour]) => [moved(hour), colour]));
    this.#stickNotes();
  }

  point(choice) {
    const opened = this.board.find(".opened");
    if (choice.step === "close") this.#seen.set(hourOf(opened), Number(opened.dataset.colour));
    if (this.board.all(".is-me .held").length >= MONKEYS_WITH_HELP) this.#seen.clear();
    this.#stickNotes();
    this.hand.remove();
    this.#target(choice)?.append(this.hand);
  }

  #stickNotes() {
    for (const note of this.board.all(".memo")) note.remove();
    for (const [hour, colour] of this.#seen) this.board.nut(hour)?.append(this.board.picture(`symbol-${colour}`, "memo"));
  }

  #target({ step, hour }) {
    const { board } = this;
    if (step === "close") return board.find(".tray button");
    // From here on the memory is the player's own, and a hand on a coconut would mislead.
    if (!step || board.all(".is-me .held").length >= MONKEYS_WITH_HELP) return null;
    const slots = board.all(".is-me .slot");
    const lacks = (colour) => !slots[colour].matches(".held");
    const hours = board.all(".nut").map(hourOf);
    const winning = hours.find((at) => this.#seen.has(at) && lacks(this.#seen.get(at)));
    const unseen = hours.find((at) => !this.#seen.has(at)) ?? hours[0];
    switch (step) {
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
        const untried = [...slots.keys()].find((colour) => lacks(colour) && ![...this.#seen.values()].includes(colour));
        return board.find(`button[data-colour="${this.#seen.get(hour) ?? untried}"]`);
      }
      default:
        return null; // the die has a hand of its own
    }
  }
}
