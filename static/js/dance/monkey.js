// Moves a monkey that games/tables/monkey.py has drawn. `monkey` is any element around the drawing, and a
// pose is eight directions in degrees, as in games/rules/dance/deck.py.

const figure = (monkey) => monkey.querySelector("[data-pose]");
const glides = new WeakMap();

export const parsePose = (text) => text.trim().split(/\s+/).map(Number);
export const poseOf = (monkey) => parsePose(figure(monkey).dataset.pose);
export const wrap = (angle) => ((Math.round(angle) % 360) + 360) % 360;
/** The short turn from one direction to another, -180 to 179. */
export const turn = (from, to) => wrap(to - from + 180) - 180;
export const distance = ([x, y], [toX, toY]) => Math.hypot(toX - x, toY - y);
export const stillness = matchMedia("(prefers-reduced-motion: reduce)");

export function step([x, y], angle, length) {
  const radians = (angle * Math.PI) / 180;
  return [x + length * Math.cos(radians), y + length * Math.sin(radians)];
}

/** Where the joints of one limb are in a pose, with the limb's measures. */
export function limbOf(monkey, pose, index) {
  const element = monkey.querySelector(`[data-limb="${index}"]`);
  const [x, y, length, flip, rubber] = parsePose(element.dataset.measures);
  const [upper, lower] = pose.slice(2 * index);
  const middle = step([x, y], upper, length);
  return { element, length, flip, rubber, upper, lower, root: [x, y], middle, end: step(middle, lower, length) };
}

function draw(monkey, pose) {
  const xy = (point) => point.map((value) => Number(value.toFixed(1))).join(" ");
  for (let index = 0; index < 4; index++) {
    const { element, length, flip, rubber, upper, lower, root, middle, end } = limbOf(monkey, pose, index);
    const [before, after] = [step(middle, upper, -length * rubber), step(middle, lower, length * rubber)];
    const path = `M${xy(root)}L${xy(before)}Q${xy(middle)} ${xy(after)}L${xy(end)}`;
    const strokes = element.querySelectorAll("path");
    if (strokes[0].getAttribute("d") === path) continue; // a drag moves one limb, and the others need no new paint
    for (const stroke of strokes) stroke.setAttribute("d", path);
    element.querySelector("use").setAttribute("transform", `translate(${xy(end)}) rotate(${lower}) scale(1 ${flip})`);
  }
  figure(monkey).dataset.pose = pose.map(wrap).join(" ");
}

export function setPose(monkey, pose) {
  cancelAnimationFrame(glides.get(monkey));
  draw(monkey, pose);
}

/** Swing into a pose with a rubbery overshoot, or jump there if the viewer wants less motion. */
export function glide(monkey, pose, milliseconds = 260) {
  if (stillness.matches) return setPose(monkey, pose);
  cancelAnimationFrame(glides.get(monkey));
  const [from, start] = [poseOf(monkey), performance.now()];
  const frame = () => {
    const left = (performance.now() - start) / milliseconds - 1;
    if (left >= 0) return draw(monkey, pose);
    const eased = 1 + 2.7 * left ** 3 + 1.7 * left ** 2;
    draw(monkey, from.map((angle, index) => angle + turn(angle, pose[index]) * eased));
    glides.set(monkey, requestAnimationFrame(frame));
  };
  frame();
}

/** One of smile, grin, ooh, aah and oops. */
export function setFace(monkey, face) {
  const use = monkey.querySelector("[data-mood]");
  const href = use.getAttribute("href").replace(/#.*/, `#face-${face}`);
  if (href !== use.getAttribute("href")) use.setAttribute("href", href);
}

/** Turns the picture of a card inside `element` into another card. */
export function setCard(element, card) {
  const use = element.querySelector(".pose-card use");
  use.setAttribute("href", use.getAttribute("href").replace(/#.*/, `#card-${card}`));
}
