// The pointing hand and the ghost pose. A seat with help gets them while it bends. A guided match has them
// throughout, and marks what costs a card.

import { poseOf } from "./monkey.js";
import { deck, errors, Pointer } from "./pointer.js";

// After these rounds the hand shows which monkey to look for, and its card only to a player who is stuck.
const LED_ROUNDS = 2;
const STUCK_MS = 4000;

export function guide(stage, board, cards, workshop) {
  const [pointer, poses, tolerance] = [new Pointer(board), deck(), Number(board.dataset.tolerance)];
  const isDuel = "duel" in board.dataset;
  let hint = { figure: null, isDue: false, timer: 0 };

  function cardOf(figure) {
    const pose = poseOf(figure);
    return cards.all.find((card) => Math.max(...errors(pose, poses[card.dataset.card])) <= tolerance);
  }

  function isStuckOn(figure) {
    if (hint.figure !== figure) {
      clearTimeout(hint.timer);
      const timer = setTimeout(() => {
        hint.isDue = true;
        point();
      }, stage.scaled(STUCK_MS));
      hint = { figure, isDue: false, timer };
    }
    return hint.isDue;
  }

  function pointAtSearch(round, paying) {
    const monkeys = [...board.querySelectorAll(".figure.is-shown")]
      .map((figure) => ({ figure, card: cardOf(figure), isOwn: Boolean(figure.closest(".is-me")) }))
      .filter(({ card }) => card);
    const isCovered = ({ card }) => cards.hasCoconut(card.dataset.card, stage.seat);
    const isShared = (monkey) => monkeys.some((other) => other !== monkey && other.card === monkey.card);
    // In a duel, one's own card wins once the first coconut lies on the other's. It costs only as the first,
    // and nothing does if a monkey is mis-bent.
    const mayGuard = isDuel && monkeys.some((monkey) => !monkey.isOwn && isCovered(monkey));
    const isBanned = (monkey) => isShared(monkey) || (monkey.isOwn && !mayGuard);
    const isFree = (monkey) => isDuel && (monkeys.length < 2 || (!isShared(monkey) && cards.coconutsLeft(stage.seat) < 2));
    for (const monkey of monkeys.filter(isBanned)) {
      monkey.card.classList.add("is-banned");
      monkey.card.classList.toggle("is-costly", paying && !isFree(monkey));
    }
    const next = monkeys.find((monkey) => !isBanned(monkey) && !isCovered(monkey));
    if (!next) pointer.at(board.querySelector("#done"));
    else pointer.at(next.figure, round <= LED_ROUNDS || isStuckOn(next.figure) ? next.card : next.figure);
  }

  function pointAtBending(paying) {
    const moreToDo = pointer.showDrag(workshop.bender, workshop.card, poses[workshop.card], tolerance);
    const ready = board.querySelector("#ready");
    ready.classList.toggle("is-costly", moreToDo && paying && stage.guided && !isDuel);
    if (!moreToDo) pointer.at(ready);
  }

  function point() {
    const { phase, round, asked, free } = board.querySelector("#call").dataset;
    for (const card of cards.all) card.classList.remove("is-banned", "is-costly");
    if (workshop.isOpen && (stage.guided || workshop.helped)) return pointAtBending(free === undefined);
    if (!stage.guided || asked === undefined || board.classList.contains("is-ready")) return pointer.hide();
    if (phase === "score") return pointer.at(board.querySelector("#next"));
    if (phase !== "search") return pointer.at(cards.all[cards.all.length >> 1]);
    return stage.shared ? pointer.hide() : pointAtSearch(Number(round), free === undefined);
  }

  // The hand's last route would tell of the pose.
  board.addEventListener("workshop-closed", () => {
    pointer.hide();
    for (const animation of pointer.hand.getAnimations()) animation.cancel();
  });
  for (const name of ["bending", "bent"]) board.addEventListener(name, point);
  // A frame later, since measure.js moves things too.
  new ResizeObserver(() => requestAnimationFrame(point)).observe(board);
  return point;
}
