// The guided match: a hand points at what to do. After the first rounds the player is on their own.

import { poseOf } from "./monkey.js";
import { deck, errors, Pointer } from "./pointer.js";

const GUIDED_ROUNDS = 2;

export function guide(board, cards, workshop) {
  const [pointer, poses, tolerance] = [new Pointer(board), deck(), Number(board.dataset.tolerance)];

  function cardOf(figure) {
    const pose = poseOf(figure);
    return cards.all.find((card) => Math.max(...errors(pose, poses[card.dataset.card])) <= tolerance);
  }

  function pointAtSearch() {
    const figures = [...board.querySelectorAll(".figure.is-shown")];
    const shown = figures.map(cardOf);
    const next = shown.findIndex(
      (card, index) =>
        card &&
        shown.indexOf(card) === shown.lastIndexOf(card) &&
        !figures[index].closest(".is-me") &&
        !cards.hasOwnCoconut(card.dataset.card),
    );
    if (next < 0) pointer.at(board.querySelector("#done"));
    else pointer.at(figures[next], shown[next]);
  }

  function point() {
    const { phase, round, asked } = board.querySelector("#call").dataset;
    board.querySelector(".ghost").hidden = true;
    if (asked === undefined || Number(round) > GUIDED_ROUNDS) return pointer.hide();
    if (phase === "search") return pointAtSearch();
    if (phase === "score") return pointer.at(board.querySelector("#next"));
    if (!workshop.isOpen) return pointer.at(cards.all[cards.all.length >> 1]);
    const moreToDo = pointer.showDrag(workshop.bender, workshop.card, poses[workshop.card], tolerance);
    return moreToDo || pointer.at(board.querySelector("#ready"));
  }

  for (const name of ["bending", "bent"]) board.addEventListener(name, point);
  new ResizeObserver(point).observe(board);
  return point;
}
