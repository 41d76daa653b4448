/** @import { Frame } from "../net/frames.js" */
/** @import { Connect } from "../net/game-link.js" */
import { gameSocket, Socket } from "../net/socket.js";

/**
 * The socket of the racer's game, opened during the countdown so that no handshake is on their
 * clock. If it drops, the game's ordinary socket replaces it.
 */
export class EarlyGameSocket {
  /** @type {Frame[]} */
  #received = [];
  /** @type {(frame: Frame) => void} */
  #onFrame = (frame) => this.#received.push(frame);
  #onDown = () => {};
  #isDown = false;
  #socket;

  /** @param {string} raceId */
  constructor(raceId) {
    this.#socket = new Socket(
      `races/${raceId}/game`,
      (frame) => this.#onFrame(frame),
      () => {
        this.#isDown = true;
        this.#socket.close();
        this.#onDown();
      },
    );
  }

  /**
   * @param {string} gameId
   * @returns {Connect}
   */
  forGame(gameId) {
    const connect = gameSocket(gameId);
    if (this.#isDown) return connect;
    return (onFrame, onDown) => {
      /** @type {ReturnType<Connect>} */
      let transport = this.#socket;
      this.#onFrame = onFrame;
      this.#onDown = () => {
        transport = connect(onFrame, onDown);
        onDown();
      };
      queueMicrotask(() => this.#received.splice(0).forEach(onFrame));
      return {
        send: (frame) => transport.send(frame),
        reconnect: () => transport.reconnect(),
        close: () => transport.close(),
      };
    };
  }
}
