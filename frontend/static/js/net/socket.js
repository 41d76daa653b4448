/** @import { Frame } from "./frames.js" */

const FIRST_RETRY_MS = 250;
const LONGEST_RETRY_MS = 5000;
const SUSPENDED = 4403;

/** A socket of JSON frames that reconnects by itself. */
export class Socket {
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
    // The device knows of a change of network long before a socket would time out.
    const { signal } = this.#closing;
    addEventListener("offline", () => this.reconnect(), { signal });
    addEventListener("online", () => this.#socket || this.#connect(), { signal });
  }

  /** @param {object} frame Dropped if the socket is down. */
  send(frame) {
    if (this.#socket?.readyState === WebSocket.OPEN) this.#socket.send(JSON.stringify(frame));
  }

  /** Give up on this connection without waiting for a goodbye that may never come. */
  reconnect() {
    if (!this.#socket) return;
    this.#hangUp();
    this.#onDown();
    // The jitter keeps a crowd from returning to a restarted server all at once.
    this.#retryTimer = setTimeout(() => this.#connect(), this.#retryMs * (0.5 + Math.random() / 2));
    this.#retryMs = Math.min(this.#retryMs * 2, LONGEST_RETRY_MS);
  }

  close() {
    this.#closing.abort();
    clearTimeout(this.#retryTimer);
    this.#hangUp();
  }

  #hangUp() {
    const socket = this.#socket;
    this.#socket = undefined;
    if (!socket) return;
    socket.onclose = null;
    socket.onmessage = null;
    // Closing it in mid-handshake would put a warning on the console.
    if (socket.readyState === WebSocket.CONNECTING) socket.onopen = () => socket.close();
    else socket.close();
  }

  #connect() {
    clearTimeout(this.#retryTimer);
    this.#socket = new WebSocket(this.#url);
    this.#socket.onclose = ({ code }) => (code === SUSPENDED ? this.close() : this.reconnect());
    this.#socket.onmessage = ({ data }) => {
      const frame = JSON.parse(data);
      if (frame.type !== "refused") this.#retryMs = FIRST_RETRY_MS;
      this.#onFrame(frame);
    };
  }
}
