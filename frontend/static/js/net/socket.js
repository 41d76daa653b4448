/** @import { Frame, RefusedFrame } from "./frames.js" */
/** @import { Connect } from "./game-link.js" */

const FIRST_RETRY_MS = 250;
const LONGEST_RETRY_MS = 5000;
// The close codes of a suspension and of "not found", which trying again does not change.
const FINAL_CLOSES = [4403, 4404];
// The close codes that the page has a notice for, and the class of the body that shows it.
const NOTICES = new Map([
  [4401, "signed-out"],
  [4403, "suspended"],
]);
const FAILED_HANDSHAKES_BEFORE_POLLING = 2;
// Any URL would do. This one needs no database query.
const POLLED_URL = "/robots.txt";
const POLL_TIMEOUT_MS = 5000;

/** @type {Set<Socket>} */
const reconnecting = new Set();
// Counted for the whole page, since Firefox counts them for the whole site.
let failedHandshakes = 0;

/**
 * A socket of JSON frames that reconnects by itself. While any socket of the page is reconnecting,
 * the body has the class `disconnected`, which shows the page's notice. When the last of them is
 * back, the window gets the event `reconnected`.
 */
export class Socket {
  /** If so, the page shows no notice when it is down. */
  quiet = false;
  /** @type {WebSocket | undefined} */
  #socket;
  #retryMs = FIRST_RETRY_MS;
  #retryTimer = 0;
  #closing = new AbortController();
  #url;
  #onFrame;
  #onDown;

  /**
   * @param {string} path
   * @param {(frame: Frame) => void} onFrame
   * @param {() => void} onDown
   */
  constructor(path, onFrame, onDown = () => {}) {
    this.#url = `${location.origin.replace(/^http/, "ws")}/ws/v1/${path}`;
    this.#onFrame = onFrame;
    this.#onDown = onDown;
    this.#connect();
    // The browser reports a network change long before a socket would time out.
    const { signal } = this.#closing;
    addEventListener("offline", () => this.reconnect(), { signal });
    addEventListener("online", () => this.#retry(), { signal });
  }

  /** @param {object} frame Dropped if the socket is down. */
  send(frame) {
    if (this.#socket?.readyState === WebSocket.OPEN) this.#socket.send(JSON.stringify(frame));
  }

  /** Drops this connection without waiting for a close handshake that may never finish. */
  reconnect() {
    if (!this.#socket) return;
    this.#disconnect();
    this.#markReconnecting(true);
    this.#retryLater();
    this.#onDown();
  }

  close() {
    this.#closing.abort();
    clearTimeout(this.#retryTimer);
    this.#disconnect();
    this.#markReconnecting(false);
  }

  /** @param {boolean} isReconnecting */
  #markReconnecting(isReconnecting) {
    if (isReconnecting && !this.quiet) reconnecting.add(this);
    else reconnecting.delete(this);
    document.body.classList.toggle("disconnected", reconnecting.size > 0);
  }

  #retryLater() {
    clearTimeout(this.#retryTimer);
    // The jitter keeps clients from all reconnecting to a restarted server at the same moment.
    this.#retryTimer = setTimeout(() => this.#retry(), this.#retryMs * (0.5 + Math.random() / 2));
    this.#retryMs = Math.min(this.#retryMs * 2, LONGEST_RETRY_MS);
  }

  /**
   * Firefox delays each handshake after a failed one, by up to a minute. It does not delay `fetch`,
   * so during a long outage the site is polled with `fetch` instead.
   */
  async #retry() {
    const worthTrying = failedHandshakes < FAILED_HANDSHAKES_BEFORE_POLLING || (await siteIsUp());
    if (this.#socket || this.#closing.signal.aborted) return;
    if (worthTrying) this.#connect();
    else this.#retryLater();
  }

  #disconnect() {
    const socket = this.#socket;
    this.#socket = undefined;
    if (!socket) return;
    socket.onclose = null;
    socket.onmessage = null;
    // Closing during the handshake would log a warning to the console.
    if (socket.readyState === WebSocket.CONNECTING) socket.onopen = () => socket.close();
    else socket.close();
  }

  #connect() {
    clearTimeout(this.#retryTimer);
    this.#socket = new WebSocket(this.#url);
    // It counts as failed until it opens.
    failedHandshakes++;
    this.#socket.onopen = () => {
      failedHandshakes = 0;
    };
    this.#socket.onclose = ({ code }) => {
      this.reconnect();
      if (FINAL_CLOSES.includes(code)) this.close();
      const notice = NOTICES.get(code);
      if (notice && !this.quiet) document.body.classList.add(notice);
    };
    this.#socket.onmessage = ({ data }) => {
      const frame = JSON.parse(data);
      if (frame.type !== "refused") {
        this.#retryMs = FIRST_RETRY_MS;
        if (reconnecting.size === 1 && reconnecting.has(this))
          dispatchEvent(new Event("reconnected"));
        this.#markReconnecting(false);
      }
      this.#onFrame(frame);
    };
  }
}

/**
 * Whether the socket is about to close for this reason, and will not reconnect.
 * @param {RefusedFrame} refusal
 */
export const isFinal = ({ id, code }) => id === null && ["suspended", "not_found"].includes(code);

/**
 * The usual transport of a `GameLink`.
 * @param {string} gameId
 * @returns {Connect}
 */
export const gameSocket = (gameId) => (onFrame, onDown) =>
  new Socket(`games/${gameId}`, onFrame, onDown);

const siteIsUp = () =>
  fetch(POLLED_URL, { method: "HEAD", signal: AbortSignal.timeout(POLL_TIMEOUT_MS) }).then(
    ({ ok }) => ok,
    () => false,
  );
