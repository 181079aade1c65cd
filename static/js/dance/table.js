// The table of Monkeys' Dance. No animation here holds up a push, since the search is a race.

import { Cards } from "./cards.js";
import { dance } from "./finale.js";
import { guide } from "./guide.js";
import { Race } from "./race.js";
import { cheer, drum, flourish, keepSinging, sigh } from "./sounds.js";
import { Workshop } from "./workshop.js";

const COUNT_MS = 1000;
// A new screen lies under the finger that ended the last, and its second tap must not count.
// Where several race, one of them is still tapping when the scoring comes.
const HOLD_MS = { bend: 400, pick: 400, score: 700, sharedScore: 1500 };

export default function danceTable(stage) {
  const board = stage.root.querySelector(".dance-board");
  const cards = new Cards(board, tap);
  const workshop = board.querySelector(".workshop") && new Workshop(stage, board, afterPick);
  const race = board.querySelector(".supply") && new Race(stage, board, cards, place);
  const point = board.querySelector(".pointer") ? guide(stage, board, cards, workshop) : () => {};
  let step = null;
  let holding = 0;
  let readySent = false;
  let usingKeys = false;

  function now() {
    const { phase, round, asked, turn, lit } = board.querySelector("#call").dataset;
    return { phase, round, turn, lit, asked: asked !== undefined && !readySent };
  }

  function tap(card, event) {
    const { phase } = now();
    if (phase === "bend") {
      workshop.pick(card, event);
    } else if (phase === "pick") {
      if (board.querySelector("#cards .is-pressed")) return;
      cards.find(card).classList.add("is-pressed");
      stage.send({ type: "pick", card });
    } else if (race) {
      race.tap(card);
    } else {
      place(card, stage.seat);
    }
  }

  function place(card, seat) {
    if (!cards.drop(card, seat)) return;
    stage.send({ type: "place", card }, seat);
    point();
  }

  function afterPick() {
    refresh();
    moveFocus();
  }

  function moveFocus() {
    const { activeElement } = document;
    const isFree = activeElement === document.body || board.contains(activeElement) || !activeElement.offsetWidth;
    if (!usingKeys || !now().asked || !isFree) return;
    if (workshop.isOpen) workshop.bender.handles[0].focus();
    else if (now().phase === "score") board.querySelector("#next").focus();
    else if (race && now().phase === "search") race.focus();
    else cards.focus();
  }

  function singers() {
    const quiet = now().phase !== "bend" || stage.veiled;
    return quiet ? [] : board.querySelectorAll(".is-singing, .is-ready .is-me .figure");
  }

  async function countIn() {
    for (const number of [3, 2, 1]) {
      const count = board.querySelector(".count");
      if (!count) return;
      count.textContent = number;
      drum(number > 1);
      await stage.wait(COUNT_MS);
    }
  }

  async function holdBack(ms) {
    holding++;
    refresh();
    await stage.wait(ms);
    holding--;
    refresh();
    moveFocus();
  }

  // The task is what is marked data-say and in view. One at a player's own pile goes before the one for all.
  function sayTask() {
    const sentences = (place) =>
      [...board.querySelectorAll(`${place} [data-say]`)].filter((each) => each.getClientRects().length).map((each) => each.textContent.trim());
    stage.say(sentences(".supply").join(" ") || sentences("#call").join(" "));
  }

  function refresh(whole = false) {
    const { phase, round, turn, lit, asked } = now();
    workshop?.update({ round, phase, turn, bending: asked && phase === "bend", whole });
    const [bending, scoring] = [Boolean(workshop?.isOpen), !board.querySelector("#scoring").hidden];
    board.classList.toggle("is-bending", bending);
    board.classList.toggle("is-scoring", scoring);
    board.classList.toggle("is-spread", !bending && !scoring);
    board.classList.toggle("is-ready", readySent);
    board.classList.toggle("is-picking", asked && phase === "pick");
    board.classList.toggle("is-revealed", Boolean(board.querySelector(".figure.is-shown")));
    for (const dancer of board.querySelectorAll(".dancer")) {
      dancer.classList.toggle("is-lit", dancer.dataset.dancer === lit);
      dancer.classList.toggle("has-monkey", !dancer.querySelector(".is-searcher"));
    }
    board.querySelector("#next")?.toggleAttribute("disabled", holding > 0);
    cards.update(asked && phase !== "score" && (phase === "search" || !holding), whole);
    race?.update();
    point();
    if (step !== null) sayTask();
  }

  board.addEventListener("click", (event) => {
    const button = event.target.closest("#ready, #next:not(.is-pressed)");
    if (button?.id === "next") {
      button.classList.add("is-pressed");
      for (const seat of stage.shared ? Object.keys(stage.prompts) : [stage.seat]) stage.send({ type: "next" }, Number(seat));
    } else if (button && workshop.ready(event)) {
      readySent = true;
      refresh();
    }
  });
  if (stage.shared) board.addEventListener("workshop-closed", () => cards.forget());
  addEventListener("keydown", () => (usingKeys = true), { capture: true });
  addEventListener("pointerdown", () => (usingKeys = false), { capture: true });
  if (stage.live) keepSinging(singers);
  refresh();

  return {
    play(event, push) {
      if (push.whole) return;
      if (event.type === "reveal" || event.type === "pick") flourish();
      if (event.type === "score") {
        const gains = stage.seats.map((seat) => event.won[seat].length - event.paid[seat]);
        const isSad = gains.some((gain) => gain < 0) || stage.seats.some((seat) => event.mis_bent.includes(seat));
        (!gains.length || gains.some((gain) => gain > 0) ? cheer : isSad ? sigh : drum)();
      }
    },

    shown(push) {
      if (push.parts.call) readySent = false;
      const { phase, round, turn, asked } = now();
      const [before, isFirst] = [step, step === null];
      step = `${round} ${phase} ${turn} ${asked}`;
      refresh(push.whole);
      const finale = stage.root.querySelector("#finale:not([hidden])");
      if (finale && push.parts.finale) dance(finale);
      if (finale) workshop?.forget();
      if (step === before) return;
      if (phase === "count-in" && stage.live) countIn();
      const hold = asked && !isFirst && HOLD_MS[race && phase === "score" ? "sharedScore" : phase];
      if (hold) holdBack(hold);
      else moveFocus();
    },

    refused() {
      readySent = false;
      cards.takeBack();
      refresh();
    },
  };
}
