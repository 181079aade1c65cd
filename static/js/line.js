// A socket that notices when it is dead, and comes back whatever ended it.
// htmx's own socket extension gives up on some close codes, and sends stale clicks after a reconnect.

const SILENCE_MS = 9000; // the server beats every 4 s
const LONGEST_WAIT_MS = 3000;
const FORBIDDEN = 4403;
const TOO_MANY = 4429;

const down = new Set();
const reason = document.querySelector(".offline-notice span");
const usualReason = reason.textContent;

function showState(line, isDown) {
  if (isDown) down.add(line);
  else down.delete(line);
  document.body.classList.toggle("is-offline", down.size > 0);
}

export class Line {
  #socket = null;
  #timer = 0;
  #failures = 0;
  #heardAt = 0;
  #listeners = new AbortController();

  // `address()` is asked anew for each attempt. `beat()` adds fields to the answer to a heartbeat.
  constructor({ address, onMessage, onDown = () => {}, beat = () => ({}) }) {
    Object.assign(this, { address, onMessage, onDown, beat });
    const { signal } = this.#listeners;
    const wake = () => {
      const stale = !this.#socket || Date.now() - this.#heardAt > SILENCE_MS;
      if (stale && !document.hidden) this.#retry(0);
    };
    document.addEventListener("visibilitychange", wake, { signal });
    addEventListener("pageshow", wake, { signal });
    addEventListener("online", wake, { signal });
    addEventListener("offline", () => this.#retry(), { signal });
    this.#connect();
  }

  // Nothing is ever queued: a click made offline is lost, and the caller is told so.
  send(message) {
    if (this.#socket?.readyState !== WebSocket.OPEN) return false;
    this.#socket.send(JSON.stringify(message));
    return true;
  }

  // A new socket, on which the server starts afresh. One that is down is on its way already.
  restart() {
    if (!this.#socket) return;
    this.#drop();
    this.#connect();
  }

  close() {
    this.#listeners.abort();
    this.#drop();
    showState(this, false);
  }

  #connect() {
    const url = new URL(this.address(), location.href);
    url.protocol = url.protocol.replace("http", "ws");
    this.#socket = new WebSocket(url);
    this.#socket.onmessage = (event) => this.#hear(JSON.parse(event.data));
    this.#socket.onclose = ({ code }) => {
      // The page itself says best why this visitor may no longer come in.
      if (code === FORBIDDEN) setTimeout(() => location.reload(), LONGEST_WAIT_MS / 3);
      this.#retry([FORBIDDEN, TOO_MANY].includes(code) ? 3 * LONGEST_WAIT_MS : undefined);
    };
    this.#expectNews();
  }

  #hear(message) {
    if (message.code === "too-many-pages") return void (reason.textContent = message.message);
    if (reason.textContent !== usualReason) reason.textContent = usualReason;
    this.#failures = 0;
    this.#expectNews();
    if (message.type === "wait") return; // in the server's queue, and not yet let in
    showState(this, false);
    if (message.type === "beat") this.send({ type: "beat", nonce: message.nonce, ...this.beat() });
    this.onMessage(message);
  }

  #expectNews() {
    this.#heardAt = Date.now();
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.#retry(), SILENCE_MS);
  }

  #retry(wait = Math.min(LONGEST_WAIT_MS, 200 * 2 ** this.#failures++) * (0.5 + Math.random() / 2)) {
    this.#drop();
    showState(this, true);
    this.onDown();
    this.#timer = setTimeout(() => this.#connect(), wait);
  }

  #drop() {
    clearTimeout(this.#timer);
    if (!this.#socket) return;
    this.#socket.onmessage = this.#socket.onclose = null;
    this.#socket.close();
    this.#socket = null;
  }
}
