// While the browser waits for a preview, an import or a download, this asks the server how far it has come.

const EVERY_MS = 700;
// A download leaves the page as it is, so only silence tells that it is over.
const SILENCES_THAT_END_A_DOWNLOAD = 3;

const panel = document.querySelector("[data-progress]");
const bar = panel.querySelector("progress");
let timer;

async function ask() {
  try {
    return await (await fetch(panel.dataset.progress)).json();
  } catch {
    return {}; // Some browsers fetch nothing while a page loads. The bar then moves without a figure.
  }
}

function show({ step, percent }) {
  if (step) panel.querySelector("p").textContent = step;
  if (typeof percent === "number") bar.value = percent;
  else if (step) bar.removeAttribute("value");
}

function watch(isDownload, silences = 0) {
  clearTimeout(timer);
  timer = setTimeout(async () => {
    if (!isDownload) panel.hidden = false;
    const progress = await ask();
    show(progress);
    if (isDownload) panel.hidden = !progress.step;
    const silent = progress.step ? 0 : silences + 1;
    if (!isDownload || silent < SILENCES_THAT_END_A_DOWNLOAD) watch(isDownload, silent);
  }, EVERY_MS);
}

document.addEventListener("submit", (event) => {
  if (!event.defaultPrevented && event.target.matches("[data-may-take-long]")) watch(false);
});
document.addEventListener("click", (event) => {
  if (event.target.closest("a[data-may-take-long]")) watch(true);
});
addEventListener("pagehide", () => {
  clearTimeout(timer);
  panel.hidden = true;
});
