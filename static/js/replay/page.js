// The replay's controls. The address always names the move on show, so it can be shared.

import "../sound.js";
import { Stage } from "../table/stage.js";
import { Projector } from "./projector.js";

const SPEEDS = [1, 2, 4];

const root = document.querySelector(".replay");
const remote = root.querySelector(".remote");
const caption = remote.querySelector(".commentary");
const slider = remote.querySelector("[type=range]");
const playButton = remote.querySelector("[data-play]");
const link = root.querySelector("#move-link");
let speed = 1;
let addressTimer = 0;

const [stage, film] = await Promise.all([Stage.open(root, { onShown }), fetchFilm()]);
const projector = new Projector(stage, film, drawControls);

async function fetchFilm() {
  const response = await fetch(root.dataset.frames).catch(() => null);
  const frames = response?.ok && (await response.json().catch(() => null));
  if (frames) return frames;
  caption.lastElementChild.textContent = caption.dataset.failed;
  throw new Error("the replay's frames did not arrive");
}

function onShown({ isEnd = false }) {
  root.classList.toggle("is-ended", isEnd);
}

function drawControls() {
  const frame = projector.frames[projector.wanted];
  const number = caption.dataset.move.replace("{number}", frame.n);
  caption.firstElementChild.textContent = frame.n && !frame.isEnd ? number : "";
  caption.lastElementChild.textContent = frame.isEnd ? caption.dataset.end : frame.words;
  slider.value = projector.wanted;
  slider.setAttribute("aria-valuetext", frame.isEnd ? caption.dataset.end : number);
  root.classList.toggle("is-playing", projector.playing);
  playButton.setAttribute("aria-label", playButton.dataset[projector.playing ? "playing" : "paused"]);
  for (const other of root.querySelectorAll("[data-this-move]")) other.href = withMove(other.href, frame.n);
  link.value = withMove(location.href, frame.n);
  // Browsers refuse a page that changes its address as often as a dragged slider would.
  clearTimeout(addressTimer);
  addressTimer = setTimeout(() => history.replaceState(null, "", link.value), 300);
}

function withMove(address, move) {
  const url = new URL(address);
  url.searchParams.set("move", move);
  return url.href;
}

function nextSpeed() {
  speed = SPEEDS[(SPEEDS.indexOf(speed) + 1) % SPEEDS.length];
  stage.waitScale = Number(root.dataset.waitScale) / speed;
  root.querySelector("[data-times]").textContent = `${speed}×`;
}

root.addEventListener("click", ({ target }) => {
  const step = target.closest("[data-step]");
  if (step) projector.seek(projector.wanted + Number(step.dataset.step));
  if (target.closest("[data-play]")) projector.toggle();
  if (target.closest("[data-speed]")) nextSpeed();
  for (const drawer of root.querySelectorAll(".table-bar details[open]")) {
    if (!drawer.contains(target)) drawer.open = false;
  }
});
addEventListener("keydown", (event) => {
  if (event.target.matches("input") || event.altKey || event.ctrlKey || event.metaKey) return;
  const step = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
  if (step) projector.seek(projector.wanted + step);
  if (event.key === " " && event.target === document.body) projector.toggle();
});
slider.addEventListener("input", () => projector.seek(Number(slider.value)));
link.addEventListener("focus", () => link.select());
link.closest("details").addEventListener("toggle", ({ target }) => {
  if (!target.open) return;
  projector.seek(projector.wanted);
  link.focus();
});

slider.max = projector.last;
remote.disabled = false;
projector.seek(projector.frameOf(Number(root.dataset.firstMove)));
