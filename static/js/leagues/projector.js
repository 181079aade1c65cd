// Nobody scrolls a projector, so the type shrinks until everything is on the screen.

const SMALLEST = 0.5;
const STEP = 0.04;
const projector = document.querySelector(".projector");
const wideScreen = matchMedia("(min-width: 60rem)");

function fit() {
  for (let scale = 1; scale >= SMALLEST; scale -= STEP) {
    projector.style.setProperty("--fit", scale);
    if (!wideScreen.matches || projector.offsetHeight <= innerHeight) return;
  }
}

addEventListener("resize", fit);
document.addEventListener("htmx:afterSwap", fit);
fit();
