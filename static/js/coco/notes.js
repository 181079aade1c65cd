// Help for one seat: a note on each coconut that it has seen into. The server keeps them, and sends them as #notes.

import { hourOf, turned } from "./board.js";

const colourOf = ({ dataset }) => (dataset.colour ? Number(dataset.colour) : null); // null: empty

export class Notes {
  byHour = new Map();

  constructor(board) {
    this.board = board;
  }

  // The server has no notes for a guided match that began in release 1.0.0, so there the page keeps its own.
  read() {
    const { board } = this;
    const keepsOwn = board.stage.guided && board.stage.live && !board.find("#notes li");
    if (!keepsOwn) this.byHour.clear();
    for (const seen of board.all(keepsOwn ? ".opened" : "#notes li")) this.byHour.set(hourOf(seen), colourOf(seen));
    this.#stick();
  }

  // Between the animations of one push, which brings the server's notes only at its end.
  follow({ type, a, b }) {
    const moved = type === "turn" ? turned : (hour) => ({ [a]: b, [b]: a })[hour] ?? hour;
    this.byHour = new Map([...this.byHour].map(([hour, colour]) => [moved(hour), colour]));
    this.#stick();
  }

  clear() {
    this.board.find("#notes").replaceChildren();
    this.byHour.clear();
    this.#stick();
  }

  #stick() {
    const { board } = this;
    for (const note of board.all(".memo")) note.remove();
    for (const [hour, colour] of this.byHour) {
      const look = colour === null || board.holds(colour) ? "memo spent" : "memo";
      board.nut(hour)?.append(board.picture(colour === null ? "empty" : `symbol-${colour}`, look));
    }
  }
}
