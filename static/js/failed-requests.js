// By itself htmx says nothing when a request fails, and leaves the old content on show.
//
// A read is tried again until it arrives. A write may have been stored although its answer was lost,
// so it is sent again only from an element with `data-safe-to-repeat`.

const FIRST_WAIT_MS = 1500;
const LONGEST_WAIT_MS = 15000;
const WORTH_REPEATING = [0, 408, 429]; // and the server's own errors; 0 is no answer

// By the element that was to be filled, since a newer request for it takes an older one's place.
const failures = new Map();

function showNotice() {
  for (const [target, { request }] of failures) if (!request.elt.isConnected) forget(target);
  const states = [...failures.values()].map(({ state }) => state);
  const worst = ["unsure", "refused", "retrying"].find((state) => states.includes(state));
  for (const notice of document.querySelectorAll("[data-failure]")) notice.hidden = notice.dataset.failure !== worst;
}

function forget(target) {
  clearTimeout(failures.get(target)?.timer);
  failures.delete(target);
  target.classList.remove("is-stale");
}

function stateAfter({ verb, elt }, status) {
  if (status < 500 && !WORTH_REPEATING.includes(status)) return "refused";
  return verb === "get" || "safeToRepeat" in elt.dataset ? "retrying" : "unsure";
}

function onFailure({ detail: { target, requestConfig: request, xhr } }) {
  const wait = Math.min(LONGEST_WAIT_MS, 2 * failures.get(target)?.wait || FIRST_WAIT_MS);
  const state = stateAfter(request, xhr.status);
  forget(target);
  const timer = state === "retrying" ? setTimeout(() => repeat(request), wait) : 0;
  failures.set(target, { request, state, wait, timer });
  // What is on show no longer answers what the visitor has chosen.
  const wasChosen = ["change", "submit", "click"].includes(request.triggeringEvent?.type);
  target.classList.toggle("is-stale", wasChosen && request.verb === "get");
  showNotice();
}

function repeat({ verb, path, elt, triggeringEvent }) {
  if (!elt.isConnected) return showNotice();
  htmx.ajax(verb, path, { source: elt, event: triggeringEvent }).catch(() => {}); // onFailure hears of it
}

for (const name of ["htmx:sendError", "htmx:timeout", "htmx:responseError"]) document.addEventListener(name, onFailure);
document.addEventListener("htmx:beforeSend", ({ detail }) => clearTimeout(failures.get(detail.target)?.timer));
document.addEventListener("htmx:beforeOnLoad", ({ detail }) => {
  if (detail.xhr.status >= 400) return;
  forget(detail.target);
  showNotice();
});
document.addEventListener("htmx:afterSettle", showNotice);
// "Back" has changed the address already, so the browser must either load that page or say why it cannot.
document.addEventListener("htmx:historyCacheMiss", ({ detail: { xhr } }) => {
  xhr.addEventListener("loadend", () => (xhr.status < 200 || xhr.status >= 400) && location.reload());
});
addEventListener("online", () => {
  for (const { state, request } of failures.values()) if (state === "retrying") repeat(request);
});
document.addEventListener("click", ({ target }) => {
  if (target.closest("[data-reload]")) location.reload();
});
