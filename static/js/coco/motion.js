// Animates the public events. Each fits its time in ANIMATION_MS (games/rules/coco/game.py), when no clock runs.

import { hourOf, pointAt, svgElement, turned } from "./board.js";
import { sounds } from "./sounds.js";

const FACES = ["eyes", "guess", "arrows", "joker", "turn"];
const ARC_STEPS = 16;
const TUMBLE = [
  "translateY(0) rotate(0deg) scale(1)",
  "translateY(-45%) rotate(200deg) scale(1.5)",
  "translateY(0) rotate(400deg) scale(0.9)",
  "translateY(-15%) rotate(560deg) scale(1.25)",
  "translateY(0) rotate(720deg) scale(1)",
];

const turnBy = (degrees) => ({ transform: ["rotate(0deg)", `rotate(${degrees}deg)`] });

function animate(board, element, keyframes, ms) {
  const animation = element.animate(keyframes, { duration: board.stage.scaled(ms), easing: "ease-in-out" });
  return animation.finished.catch(() => {});
}

export async function roll(board, { symbol }) {
  const { stage } = board;
  board.find("#die").classList.remove("is-pressed");
  sounds.rattle();
  if (stage.reducedMotion) {
    board.showDie("blank");
    await stage.wait(250);
  } else {
    animate(board, board.find("#die .pips"), { transform: TUMBLE }, 550);
    for (const face of FACES) {
      board.showDie(face);
      await stage.wait(90);
    }
  }
  board.showDie(symbol);
}

export async function swap(board, { a, b }) {
  const [first, second] = [board.piecesAt(a), board.piecesAt(b)];
  if (board.stage.reducedMotion) {
    const trail = drawTrail(board, lineBetween(pointAt(a), pointAt(b)));
    await mark(board, a, 500);
    await mark(board, b, 500);
    trail.remove();
  } else {
    // A class lifts them, since an animation of z-index could not run off the main thread.
    for (const piece of [...first, ...second]) piece.classList.add("is-travelling", "is-marked");
    await board.stage.wait(150);
    sounds.whoosh();
    await Promise.all([
      ...first.map((piece) => animate(board, piece, arc(board, a, b, 1.22), 850)),
      ...second.map((piece) => animate(board, piece, arc(board, b, a, 0.95), 850)),
    ]);
    for (const piece of [...first, ...second]) piece.classList.remove("is-travelling", "is-marked");
  }
  sounds.thud();
  for (const opened of first.slice(1)) opened.dataset.hour = b;
  for (const opened of second.slice(1)) opened.dataset.hour = a;
}

export async function turn(board, { hours }) {
  const top = hours.includes(12) ? 12 : 11;
  const settle = () => {
    for (const opened of board.all(".opened")) opened.dataset.hour = turned(hourOf(opened));
    board.alignWith(turned(top));
  };
  sounds.creak();
  if (board.stage.reducedMotion) {
    const trail = drawTrail(board, quarterFrom(top));
    await mark(board, top, 650);
    settle();
    await mark(board, turned(top), 650);
    trail.remove();
  } else {
    // The coconuts stay upright, so that afterwards none looks any different.
    await Promise.all([
      animate(board, board.find(".turntable"), turnBy(90), 1300),
      ...board.all(".turntable [data-hour]").map((piece) => animate(board, piece, turnBy(-90), 1300)),
    ]);
    settle();
  }
  sounds.thud();
}

export async function guess(board, { seat, hour, colour, took }, { aside }) {
  const { stage } = board;
  const claim = board.cover(hour, aside ? "claim aside" : "claim", board.picture(`symbol-${colour}`));
  await stage.wait(400);
  claim.classList.add(took ? "took" : "missed");
  sounds[took ? "took" : "missed"]();
  await (took && !stage.reducedMotion ? carryPrize(board, hour, colour, seat) : stage.wait(750));
  return claim;
}

async function carryPrize(board, hour, colour, seat) {
  const origin = board.root.getBoundingClientRect();
  const middleOf = (element) => {
    const box = element.getBoundingClientRect();
    return `translate(${box.left + box.width / 2 - origin.left}px, ${box.top + box.height / 2 - origin.top}px)`;
  };
  const from = middleOf(board.nut(hour));
  const to = middleOf(board.find(`#seat-${seat} .free`) ?? board.find(`#seat-${seat} [data-slot="${colour}"]`) ?? board.find(`#seat-${seat} .haul`));
  const prize = board.picture(`monkey-${colour}`, "prize");
  board.root.append(prize);
  const transform = [`${from} rotate(0deg) scale(0.4)`, `${from} rotate(0deg) scale(1.4)`, `${to} rotate(360deg) scale(0.4)`];
  await animate(board, prize, { transform }, 750);
  prize.remove();
}

// Bends to the left of the way, so the two coconuts of a swap pass each other on opposite sides.
function arc(board, fromHour, toHour, size) {
  const unit = board.find(".coco-board").offsetWidth / 100;
  const [from, to] = [pointAt(fromHour), pointAt(toHour)];
  const [dx, dy] = [to.x - from.x, to.y - from.y];
  const bend = 13 / Math.hypot(dx, dy);
  return Array.from({ length: ARC_STEPS + 1 }, (_, step) => {
    const part = step / ARC_STEPS;
    const height = Math.sin(part * Math.PI);
    const [x, y] = [dx * part + dy * bend * height, dy * part - dx * bend * height];
    return { transform: `translate(${x * unit}px, ${y * unit}px) scale(${1 + (size - 1) * height})` };
  });
}

// With reduced motion nothing travels: spaces light up in turn, and an arrow joins them.
async function mark(board, hour, ms) {
  const nut = board.nut(hour);
  nut.classList.add("is-marked");
  await board.stage.wait(ms);
  nut.classList.remove("is-marked");
}

function drawTrail(board, d) {
  const trail = svgElement("svg", { class: "trail", viewBox: "-50 -50 100 100" }, svgElement("path", { d }));
  board.overlay.append(trail);
  return trail;
}

function arrowhead(tip, from) {
  const angle = Math.atan2(from.y - tip.y, from.x - tip.x);
  const barb = (side) => `${tip.x + 5 * Math.cos(angle + side)} ${tip.y + 5 * Math.sin(angle + side)}`;
  return `M${barb(-0.6)} L${tip.x} ${tip.y} L${barb(0.6)}`;
}

function lineBetween(a, b) {
  return `M${a.x} ${a.y} L${b.x} ${b.y} ${arrowhead(a, b)} ${arrowhead(b, a)}`;
}

function quarterFrom(hour, radius = 46) {
  const [start, nearEnd, end] = [0, 2.8, 3].map((on) => pointAt(hour + on, radius));
  return `M${start.x} ${start.y} A${radius} ${radius} 0 0 1 ${end.x} ${end.y} ${arrowhead(end, nearEnd)}`;
}
