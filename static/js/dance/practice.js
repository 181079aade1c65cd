// The practice page: unlike a match, it shows how close each limb is.

import "../measure.js";
import { speak } from "../voice.js";
import { Bender } from "./bender.js";
import { setCard, setFace } from "./monkey.js";
import { deck, errors, Pointer } from "./pointer.js";
import { cheer, squeak } from "./sounds.js";

const board = document.querySelector(".dance-board");
const level = document.querySelector(".level");
const help = document.querySelector("[data-help]");
const bender = new Bender(board.querySelector(".bender"));
const [pointer, poses, rest] = [new Pointer(board), deck(), bender.pose];
let card = Math.floor(Math.random() * poses.length);
let cheered = false;

function measure() {
  const [off, tolerance] = [errors(bender.pose, poses[card]), Number(level.value)];
  board.dataset.tolerance = tolerance;
  board.querySelectorAll(".gauge").forEach((gauge, limb) => {
    const [worst, meter] = [Math.max(off[2 * limb], off[2 * limb + 1]), gauge.querySelector("meter")];
    gauge.classList.toggle("is-good", worst <= tolerance);
    bender.handles[2 * limb + 1].classList.toggle("is-good", worst <= tolerance);
    meter.value = meter.max - worst;
    gauge.querySelector("[data-degrees]").textContent = `${worst}°`;
  });
  const matches = Math.max(...off) <= tolerance;
  board.classList.toggle("is-matched", matches);
  board.querySelector("[data-until-matched]").hidden = matches;
  board.querySelector("[data-once-matched]").hidden = !matches;
  if (help.getAttribute("aria-pressed") === "false") {
    board.querySelector(".ghost").hidden = true;
    pointer.hide();
  } else if (!pointer.showDrag(bender, card, poses[card], tolerance)) {
    pointer.at(board.querySelector("#next"));
  }
  return matches;
}

const sayTheCall = () => speak(board.querySelector("#call span:not([hidden])").textContent.trim());

function deal() {
  card = (card + 1 + Math.floor(Math.random() * (poses.length - 1))) % poses.length;
  cheered = false;
  setCard(board.querySelector(".model"), card);
  bender.reset(rest);
  setFace(bender.svg, "smile");
  measure();
  sayTheCall();
}

board.addEventListener("bending", measure);
board.addEventListener("bent", () => {
  const matches = measure();
  (matches && !cheered ? cheer : squeak)();
  if (matches) setFace(bender.svg, "aah");
  if (matches && !cheered) sayTheCall();
  cheered = matches;
});
board.querySelector("#next").addEventListener("click", deal);
board.querySelector("#call p").addEventListener("click", sayTheCall);
level.addEventListener("change", measure);
help.addEventListener("click", () => {
  help.setAttribute("aria-pressed", help.getAttribute("aria-pressed") !== "true");
  measure();
});
new ResizeObserver(measure).observe(board);
deal();
