// Training on Coco Crazy's board, with the table's own motion.

import { Board, hourOf } from "../coco/board.js";
import * as motion from "../coco/motion.js";
import { sounds } from "../coco/sounds.js";
import { speakOn } from "../voice.js";
import { isDrill, offerFocus, stage, tapOn, tell, train } from "./workout.js";

const LOOK_MS = 1300;
const SETTLE_MS = 500; // the second half of a double tap must not shut the next coconut

const board = new Board(stage);
const usualScale = stage.waitScale;
let task = null;

function say(step, isMyMove = false) {
  for (const line of board.all("#ask .say")) line.hidden = line.dataset.steps !== step;
  board.root.dataset.choosing = isMyMove ? step : "";
  tell(board.find(`[data-steps="${step}"] .words`));
}

function open(template) {
  const opened = template.content.querySelector(".opened").cloneNode(true);
  board.alignWith(hourOf(opened));
  board.find("#inside").replaceChildren(opened);
  stage.announce(opened.textContent);
  sounds.open();
}

function clear() {
  board.find("#inside").replaceChildren();
  board.overlay.replaceChildren();
}

async function look(template) {
  open(template);
  await stage.wait(isDrill ? LOOK_MS : SETTLE_MS);
  if (!isDrill) {
    const close = board.find("[data-close]");
    close.disabled = false;
    offerFocus(close);
    await tapOn("[data-close], .opened");
    close.disabled = true;
  }
  clear();
  await stage.wait(250);
}

async function shuffle() {
  stage.waitScale = usualScale * Number(task.querySelector("[data-pace]").dataset.pace);
  for (const move of task.querySelectorAll("[data-motion]")) {
    const hours = move.dataset.hours.split(" ").map(Number);
    stage.announce(move.textContent);
    await motion[move.dataset.motion](board, { hours, a: hours[0], b: hours[1] });
    await stage.wait(150);
  }
  stage.waitScale = usualScale;
}

async function ask(step) {
  task = step;
  clear();
  say("look", !isDrill);
  if (!isDrill) speakOn(board.find("[data-close]").dataset.sayNext);
  for (const template of task.querySelectorAll("[data-look]")) await look(template);
  say("follow");
  await shuffle();

  say("find", true);
  board.find("#wanted").hidden = false;
  const nuts = board.all(".nut");
  for (const nut of nuts) nut.disabled = false;
  offerFocus(nuts[0]);
  const picked = await tapOn(".nut:enabled");
  for (const nut of nuts) nut.disabled = true;
  picked.classList.add("is-opening");
  sounds.tap();
  return hourOf(picked);
}

async function show(verdict) {
  const [template, isRight] = [verdict.querySelector("template"), "right" in verdict.dataset];
  const { colour } = task.querySelector("[data-colour]").dataset;
  board.find(".is-opening").classList.remove("is-opening");
  board.find("#wanted").hidden = true;
  say("verdict");
  open(template);
  board.cover(template.dataset.picked, isRight ? "claim aside took" : "claim missed", board.picture(`symbol-${colour}`));
  sounds[isRight ? "took" : "missed"]();
  await stage.wait(isDrill && isRight ? 900 : 1800);
  if (isRight || isDrill || !task.querySelector("[data-motion]")) return;

  // With the lid off, a child sees where they lost it.
  clear();
  say("again");
  open(task.querySelector(`[data-look="${colour}"]`));
  await stage.wait(LOOK_MS);
  await shuffle();
  await stage.wait(LOOK_MS);
}

train({ ask, show });
