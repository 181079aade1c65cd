// Training with the cards and the bendable monkey of Monkeys' Dance.

import { Bender } from "../dance/bender.js";
import { glide, parsePose, setFace } from "../dance/monkey.js";
import { Pointer } from "../dance/pointer.js";
import { cheer, sigh, squeak, thud } from "../dance/sounds.js";
import { isDrill, offerFocus, stage, tapOn, tell, train } from "./workout.js";

const SETTLE_MS = 300; // the second half of a double tap must not answer the next task

const board = stage.root.querySelector(".dance-board");
const find = (selector) => board.querySelector(selector);
const bender = new Bender(find(".bender"));
const pointer = new Pointer(board);
let pointedAt = null;

function point(element) {
  pointedAt = element;
  if (element) pointer.at(element);
  else pointer.hide();
}

// Resolves to the empty answer. The server keeps this time too.
function runOut(clock) {
  const [whole, left] = [Number(clock.dataset.ms), Number(clock.dataset.msLeft)];
  const transform = [`scaleX(${left / whole})`, "scaleX(0)"];
  clock.querySelector(".sand").animate({ transform }, { duration: left, easing: "steps(24)", fill: "forwards" });
  return new Promise((resolve) => setTimeout(resolve, left, ""));
}

async function spot() {
  const [cards, clock] = [[...board.querySelectorAll("#cards button")], find(".clock")];
  const late = clock ? [runOut(clock)] : [];
  await stage.wait(SETTLE_MS);
  for (const card of cards) card.setAttribute("aria-disabled", "false");
  offerFocus(cards[0]);
  const tapped = new Promise((resolve) => {
    for (const card of cards) card.addEventListener("click", () => resolve(card.dataset.card));
  });
  const answer = await Promise.race([tapped, ...late]);
  for (const card of cards) {
    card.setAttribute("aria-disabled", "true");
    card.classList.toggle("is-pressed", card.dataset.card === answer);
  }
  thud();
  return answer;
}

async function bend({ bend: limb, from, allowed }) {
  board.dataset.tolerance = allowed;
  bender.reset(parsePose(from));
  setFace(bender.svg, "smile");
  bender.handles.forEach((handle, joint) => (handle.hidden = joint >> 1 !== Number(limb)));
  const tip = bender.handles[2 * limb + 1];
  offerFocus(tip);
  point(tip);
  await stage.wait(SETTLE_MS);
  find("#ready").disabled = false;
  await tapOn("#ready");
  find("#ready").disabled = true;
  return bender.pose.join(" ");
}

function ask(task) {
  const bending = task.querySelector("[data-bend]");
  board.classList.toggle("is-bending", Boolean(bending));
  board.classList.toggle("is-spread", !bending);
  board.classList.remove("is-matched");
  tell(find("#call p"));
  return bending ? bend(bending.dataset) : spot();
}

async function show(verdict) {
  const isRight = "right" in verdict.dataset;
  const { card, picked, pose } = verdict.firstElementChild.dataset;
  point(null);
  tell(find("#call p"));
  (isRight ? cheer : sigh)();
  if (pose) {
    for (const handle of bender.handles) handle.hidden = true;
    board.classList.toggle("is-matched", isRight);
    setFace(bender.svg, isRight ? "aah" : "ooh");
    glide(bender.svg, parsePose(pose), 900);
  } else {
    find(`[data-card="${picked}"]`)?.classList.replace("is-pressed", isRight ? "is-found" : "is-missed");
    find(`[data-card="${card}"]`).classList.add("is-found");
    setFace(find("#poser"), isRight ? "aah" : "ooh");
  }
  await stage.wait((isRight ? 700 : 1600) * (isDrill ? 1 : 2));
}

board.addEventListener("bending", () => point(null));
board.addEventListener("bent", () => {
  squeak();
  if (find("#ready:enabled")) point(find("#ready"));
});
// The workshop gets its size a moment after it opens, and again when a tablet is turned.
new ResizeObserver(() => point(pointedAt)).observe(bender.element);
train({ ask, show });
