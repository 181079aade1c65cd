// How a limb follows a finger. Each function gives the limb's two directions, in the drawing's own units.
//
// `limb` is as limbOf gives it, with `shapes`: the five that this limb has on the cards. All five pull alike, so
// nothing here can know the picked card. What is said of hands and elbows holds for feet and knees too.

import { distance, step, turn, wrap } from "./monkey.js";

const HARDEST = 18; // the tolerance at which no shape pulls
const PULL_PER_DEGREE = 0.045; // of tolerance above that
const [FULL_PULL, NO_PULL] = [13, 22]; // how far from a shape the pull begins to fade, and ends
const SLACK = 12; // how far a hand may miss the finger, to leave its elbow where the player put it

const degrees = (radians) => (radians * 180) / Math.PI;
const direction = ([x, y], [toX, toY]) => degrees(Math.atan2(toY - y, toX - x));
const elbowOf = (limb, [upper]) => step(limb.root, upper, limb.length);
const handOf = (limb, angles) => step(elbowOf(limb, angles), angles[1], limb.length);
const nearest = (shapes, gap) => shapes.reduce((best, shape) => (gap(shape) < gap(best) ? shape : best));

/** Part of the way to a shape, and never all of it: a monkey that clicked into place would say "close enough". */
function pulled(angles, shape, gap, tolerance) {
  const fade = Math.min(1, Math.max(0, (NO_PULL - gap) / (NO_PULL - FULL_PULL)));
  const pull = fade * PULL_PER_DEGREE * (tolerance - HARDEST);
  return angles.map((angle, index) => wrap(angle + pull * turn(angle, shape[index])));
}

/** The hand goes to the point, and the elbow follows. */
export function reach(limb, point, tolerance) {
  const gap = (shape) => distance(handOf(limb, shape), point);
  const shape = nearest(limb.shapes, gap);
  // An elbow can give way to either side. It takes that of the nearest shape, or its own if that is straight.
  const side = Math.sign(turn(...shape) || turn(limb.upper, limb.lower) || 1);
  const bend = side * degrees(Math.acos(Math.min(1, distance(limb.root, point) / (2 * limb.length))));
  const aim = direction(limb.root, point);
  return pulled([aim - bend, aim + bend], shape, gap(shape), tolerance);
}

/** The forearm alone swings to the point. Null unless that gets the hand near, and makes one of the shapes. */
export function swing(limb, point, tolerance) {
  const angles = [limb.upper, wrap(direction(limb.middle, point))];
  const isMade = (shape) => angles.every((angle, index) => Math.abs(turn(angle, shape[index])) <= tolerance);
  return distance(handOf(limb, angles), point) <= SLACK && limb.shapes.some(isMade) ? angles : null;
}

/** The elbow turns to the point, and the hand stays as near to its place as it can. */
export function lean(limb, point, tolerance) {
  const upper = direction(limb.root, point);
  const elbow = elbowOf(limb, [upper]);
  const gap = (shape) => Math.max(distance(elbowOf(limb, shape), elbow), distance(handOf(limb, shape), limb.end));
  const shape = nearest(limb.shapes, gap);
  return pulled([upper, direction(elbow, limb.end)], shape, gap(shape), tolerance);
}
