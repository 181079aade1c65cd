// A <form data-outbox="its name"> is kept in the browser until the server has answered it, so an entry
// outlives bad wifi and a closed tab. Each has a `source` of its own, by which the server stores it once.

const RETRY_MS = 4000;
const PATIENCE_MS = 8000;
const SHOWN_FOR_MS = 4000;

const outbox = document.getElementById("outbox");
const words = outbox.dataset;
// One key for each entry, so that two tabs cannot overwrite each other's; and nobody sends another's.
const prefix = `outbox:${words.owner}:`;
const entries = new Map();
const forms = new Map();
const notices = new Map();
let isSending = false;

function storage(action) {
  try {
    action(localStorage);
  } catch {
    // Storage is turned off or full. The entry is still kept for as long as this page is open.
  }
}

function keep(source, entry) {
  entries.set(source, entry);
  storage((store) => store.setItem(prefix + source, JSON.stringify(entry)));
}

function drop(source) {
  entries.delete(source);
  storage((store) => store.removeItem(prefix + source));
}

function hide(source) {
  notices.get(source)?.remove();
  notices.delete(source);
}

function show(source, entry, text, isFault = false) {
  if (!notices.has(source)) {
    const notice = document.getElementById("outbox-entry").content.firstElementChild.cloneNode(true);
    notice.querySelector("strong").textContent = entry.name;
    notice.querySelector("button").addEventListener("click", () => {
      drop(source);
      hide(source);
    });
    notices.set(source, outbox.appendChild(notice));
  }
  const notice = notices.get(source);
  const state = notice.querySelector("[data-state]");
  if (state.textContent !== text) state.textContent = text;
  notice.classList.toggle("error", isFault);
  notice.querySelector("button").hidden = !isFault;
}

// A notice that offers a step stays until it is dealt with. The step's address carries what was typed.
function offer(source, step) {
  if (!step) return;
  const link = notices.get(source).querySelector("a");
  Object.assign(link, { href: step.address, textContent: step.label, hidden: false });
  link.addEventListener("click", () => drop(source));
}

// The server's answer, or null if it is worth trying again.
async function answerTo(entry) {
  const token = document.cookie.match(/csrftoken=(\w+)/)?.[1] ?? words.token;
  const patience = new AbortController();
  setTimeout(() => patience.abort(), PATIENCE_MS);
  try {
    const response = await fetch(entry.address, {
      method: "POST",
      headers: { Accept: "application/json", "X-CSRFToken": token },
      body: new URLSearchParams(entry.body),
      signal: patience.signal,
    });
    if (response.status === 404) return { saved: false, message: words.lost };
    return await response.json(); // a log-in page, the site's or the wifi's, is no JSON
  } catch {
    return null;
  }
}

async function sendAll() {
  if (isSending) return;
  isSending = true;
  for (const [source, entry] of entries) {
    if (entry.refusal) continue;
    const answer = await answerTo(entry);
    if (!answer) {
      show(source, entry, words.waiting);
    } else if (answer.saved) {
      drop(source);
      show(source, entry, answer.message, Boolean(answer.step));
      offer(source, answer.step);
      if (answer.step) notices.get(source).querySelector("button").textContent = words.ok;
      else setTimeout(() => hide(source), SHOWN_FOR_MS);
      for (const live of document.querySelectorAll("[data-news]")) htmx.trigger(live, "news");
    } else {
      keep(source, { ...entry, refusal: answer.message, step: answer.step });
      show(source, entry, answer.message, true);
      offer(source, answer.step);
      giveBack(source, entry);
    }
  }
  isSending = false;
}

// Puts a refused entry back into its form to be put right, unless the next one is being typed there.
function giveBack(source, entry) {
  const form = forms.get(source);
  if (!form?.isConnected || form.querySelector("[name=won]:checked, [name=players]:checked")) return;
  const sent = new URLSearchParams(entry.body);
  for (const field of form.querySelectorAll("[type=checkbox][name]")) field.checked = sent.getAll(field.name).includes(field.value);
  for (const field of form.querySelectorAll("[type=number]")) field.value = sent.get(field.name) ?? "";
  form.dataset.replaces = source;
}

document.addEventListener("submit", (event) => {
  const form = event.target;
  if (!("outbox" in form.dataset)) return;
  event.preventDefault();
  const winners = [...form.querySelectorAll("[name=won]:checked")].filter((box) => box.offsetParent);
  if (!winners.length) {
    show("hint", { name: form.dataset.outbox }, words.noWinner, true);
    return void setTimeout(() => hide("hint"), SHOWN_FOR_MS);
  }
  hide("hint");
  drop(form.dataset.replaces);
  hide(form.dataset.replaces);

  // crypto.randomUUID is missing on plain HTTP, as on a club's wifi.
  const source = crypto.getRandomValues(new Uint32Array(4)).join("-");
  const body = new URLSearchParams(new FormData(form));
  body.delete("csrfmiddlewaretoken");
  body.set("source", source);
  body.set("tapped_at", Math.floor(Date.now() / 1000));
  for (const score of form.querySelectorAll("[type=number]")) if (!score.offsetParent) body.delete(score.name);
  const name = `${form.dataset.outbox} ★ ${winners.map((box) => box.dataset.name).join(", ")}`;
  const entry = { name, address: form.getAttribute("action"), body: body.toString() };
  keep(source, entry);
  forms.set(source, form);
  show(source, entry, words.sending);

  for (const box of form.querySelectorAll("[type=checkbox][name]")) box.checked = false;
  for (const score of form.querySelectorAll("[type=number]")) score.value = "";
  sendAll();
});

storage((store) => {
  for (const key of Object.keys(store).filter((each) => each.startsWith(prefix))) {
    const [source, entry] = [key.slice(prefix.length), JSON.parse(store.getItem(key))];
    entries.set(source, entry);
    show(source, entry, entry.refusal ?? words.sending, Boolean(entry.refusal));
    offer(source, entry.step);
  }
});
addEventListener("online", sendAll);
setInterval(sendAll, RETRY_MS);
sendAll();
