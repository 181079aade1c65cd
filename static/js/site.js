// The small things that any page may use.

import "./failed-requests.js";
import "./news.js";

// <form data-confirm="Are you sure?">
document.addEventListener("submit", (event) => {
  const question = event.submitter?.dataset.confirm ?? event.target.dataset.confirm;
  if (question && !confirm(question)) event.preventDefault();
});

// Children tap twice, and a second POST would seat a second guest or start a second match.
const DOUBLE_TAP_MS = 4000;
let sent = { form: null, at: 0 };
document.addEventListener("submit", (event) => {
  if (event.defaultPrevented || event.target.method !== "post") return;
  const form = event.target.getAttribute("action") ?? "";
  if (form === sent.form && Date.now() - sent.at < DOUBLE_TAP_MS) event.preventDefault();
  else sent = { form, at: Date.now() };
});
addEventListener("pageshow", () => (sent.form = null));

// <button data-print>, <button data-back>
document.addEventListener("click", (event) => {
  if (event.target.closest("[data-print]")) printInClubLanguage();
  if (event.target.closest("[data-back]")) history.back();
});

// A reader of another language gets the page again in the club's, which then prints itself.
function printInClubLanguage() {
  const { lang, dataset } = document.documentElement;
  if ((dataset.clubLanguage ?? lang) === lang) return print();
  const address = new URL(location.href);
  address.searchParams.set("printout", "1");
  location.assign(address.pathname + address.search);
}
if (new URLSearchParams(location.search).has("printout")) addEventListener("load", () => print());

// <main data-stay-awake>. Browsers offer this over HTTPS and on localhost only, and end it when the tab is hidden.
// Safari grants it only after a tap.
let wakeLock = null;
async function stayAwake() {
  if (document.hidden || wakeLock?.released === false || !document.querySelector("[data-stay-awake]")) return;
  // eslint-disable-next-line floor/js -- without it, the screen dims as usual
  wakeLock = await navigator.wakeLock?.request("screen").catch(() => null);
}
for (const type of ["visibilitychange", "click"]) document.addEventListener(type, stayAwake);
// A table whose match is over lets the screen sleep.
document.addEventListener("ended", ({ target }) => {
  target.removeAttribute("data-stay-awake");
  wakeLock?.release();
});
stayAwake();
