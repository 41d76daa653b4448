/** @import { Game, Position, Step } from "../rules/game.js" */
/** @import { Move, Refusal } from "../rules/moves.js" */
/** @import { Started } from "./puzzle-try.js" */
import { takeTurn } from "../analysis/positions.js";
import { element, isTyping, setText, typedElement } from "../dom.js";
import { TableView } from "../game/table-view.js";
import { gettext } from "../i18n.js";
import { fetchWithRetry } from "../net/fetch-with-retry.js";
import { apply, decide, newGame } from "../rules/game.js";
import { runLimit } from "../rules/moves.js";
import { celebrate } from "../table/celebration.js";
import { keyOf } from "../table/keyboard.js";
import { connectCopyButton } from "../widgets/copy-button.js";
import { analysisOf, winFrom } from "./aftermath.js";
import { drawCoach, drawRating, say } from "./coach.js";
import { deadEnd } from "./dead-end.js";
import { PuzzleTry } from "./puzzle-try.js";

/**
 * @typedef {object} StartFields
 * @property {string} [gives_up] The id of the game that the player leaves.
 * @property {"on"} [again] To start again even if the puzzle is solved.
 */

const RETRY_MS = 3000;
const SOLUTION_STEP_MS = 1400;
const WIN_STEP_MS = 450;
const LONGEST_RUN = 13;

/** The puzzle page. It goes from one puzzle to the next without loading another page. */
export class PuzzleView {
  #form = typedElement("start", HTMLFormElement);
  #kind = typedElement("kind", HTMLSelectElement);
  /** @type {PuzzleTry | undefined} */
  #current;
  #isStarting = false;
  #ratingIsDue = false;
  /** What the latest drawing showed, to notice a change. */
  #phase = "";
  /** @type {Position | null} The lost position that the coach explains. */
  #explained = null;
  /** For the solution's next step, or for starting again after a failure. */
  #timer = 0;
  #tableView = new TableView({
    mayPlay: () => Boolean(this.#current?.mayPlay),
    // A guess at where the card should go could cost the player their first try.
    asksWhere: true,
    move: (move) => this.#current?.link.act({ type: "move", ...move }),
    undo: () => {},
    refuse: (refusal, card) => this.#refuse(refusal, card),
  });

  constructor() {
    const next = () =>
      this.start(this.#form.dataset.next, { gives_up: this.#current?.link.progress.id ?? "" });
    const actions = {
      next,
      "try-again": () => this.#tryAgain(),
      "show-me": () => this.#current?.giveUp(),
      "give-up": () => this.#askToGiveUp(),
      "give-up-confirm": () => this.#current?.giveUp(),
      "show-again": () => this.#showSolution(),
      "watch-win": () => this.#showWin(),
    };
    for (const [id, act] of Object.entries(actions)) element(id).addEventListener("click", act);
    connectCopyButton(element("share"), () => location.origin + this.#current?.started.url);
    this.#kind.addEventListener("change", () => this.#changeKind());
    addEventListener("keydown", (event) => {
      const isPlain = !(isTyping(event) || event.ctrlKey || event.metaKey || event.altKey);
      if (isPlain && keyOf(event) === "n" && !element("next").hidden) next();
    });
  }

  /**
   * Starts or resumes a try. While the site has no puzzle or cannot be reached, it keeps asking.
   * @param {string} [url] Of one puzzle, or of whichever comes next.
   * @param {StartFields} [fields]
   */
  async start(url = this.#form.action, fields = {}) {
    if (this.#isStarting) return;
    this.#isStarting = true;
    this.#leave();
    const answer = await post(url, this.#form, fields);
    this.#isStarting = false;
    if ("state" in answer) return this.#open(answer);
    if (!["unavailable", "too_fast"].includes(answer.code)) return say("stuck", answer.message);
    say("starting", answer.message, gettext("This page will keep trying."));
    this.#timer = setTimeout(() => this.start(url, fields), RETRY_MS);
  }

  /** From here on, nothing that the try's socket or timers still deliver reaches the table. */
  #leave() {
    clearTimeout(this.#timer);
    this.#current?.link.close();
    this.#current = undefined;
    // This also drops a card that was picked up.
    this.#tableView.announce([]);
    for (const id of ["give-up", "share"]) element(id).toggleAttribute("disabled", true);
  }

  /** @param {Started} started */
  #open(started) {
    /** @type {PuzzleTry} */
    const opened = new PuzzleTry(started, {
      onChange: (steps) => opened === this.#current && this.#draw(steps),
      onRefusal: (refusal, action) =>
        opened === this.#current &&
        this.#refuse(refusal, action?.type === "move" ? action.card : undefined),
    });
    this.#current = opened;
    [this.#phase, this.#ratingIsDue] = [opened.phase, started.first];
    this.#rememberPlace();
    document.title = `${started.title} · ${element("site-name").textContent}`;
    setText("title", started.title);
    setText("puzzle-label", started.label);
    setText("puzzle-rating", started.puzzle.rating);
    setText("whoami", started.state.game.player.name);
    drawRating(started.rating);
    element("share").toggleAttribute("disabled", false);
    element("daily-puzzle").classList.toggle("waits", started.daily_waits);
    this.#draw([]);
  }

  /** @param {Step[]} steps */
  #draw(steps) {
    const current = this.#current;
    if (!current?.link.game) return;
    const { link, phase } = current;
    const { table, sounds } = this.#tableView;
    const isNew = phase !== this.#phase;
    this.#phase = phase;
    if (phase !== "shown") this.#show(current.link.game, steps, null);
    else if (isNew) this.#showSolution();
    const wrongMove = phase === "wrong" && current.link.game.position.move;
    table.mark("mistaken", wrongMove ? [wrongMove.card] : []);
    if (isNew && phase === "wrong") sounds.refuse();
    this.#explain(current, current.link.game);
    if (isNew && phase === "solved") celebrate(table);
    element("game").dataset.saved = String(link.pending.length === 0);
    element("give-up").toggleAttribute("disabled", !current.mayPlay);
    drawCoach(current);
    if (this.#ratingIsDue && current.judgement.solved !== null) this.#fetchRating(current);
  }

  /**
   * Points the analysis board at a decided try, and says why a rescue's wrong move loses.
   * @param {PuzzleTry} current
   * @param {Game} game
   */
  async #explain(current, { start, position }) {
    const { phase, judgement, started } = current;
    const link = typedElement("analyse", HTMLAnchorElement);
    const isLost = phase === "wrong" && started.puzzle.kind === "rescue";
    if (isLost && this.#explained === position) return;
    [this.#explained, current.whyLost] = [isLost ? position : null, ""];
    link.href =
      phase === "shown"
        ? analysisOf(start, judgement.solution?.moves ?? [])
        : analysisOf(position, []);
    if (!isLost) return;
    const { reason, line } = await deadEnd(position.board);
    if (current !== this.#current || position !== this.#explained) return;
    [current.whyLost, link.href] = [reason, analysisOf(position, line)];
    drawCoach(current);
  }

  /**
   * @param {Game} game
   * @param {Step[]} steps
   * @param {Move | null} suggested
   */
  #show({ position: { board } }, steps, suggested) {
    this.#tableView.table.show(board, steps);
    this.#tableView.table.suggest(suggested);
    this.#tableView.announce(steps);
    setText("room", Math.min(runLimit(board), LONGEST_RUN));
  }

  #showSolution() {
    const { link, judgement } = this.#current ?? {};
    const moves = judgement?.solution?.moves ?? [];
    if (link?.game) this.#playOut(newGame(link.game.start.board, true), moves, SOLUTION_STEP_MS);
  }

  /** A rescue ends long before its game does, and may look no better than it began. */
  async #showWin() {
    const current = this.#current;
    if (!current?.link.game) return;
    const { start, position } = current.link.game;
    const [from, first] =
      current.phase === "shown" ? [start, current.judgement.solution?.moves ?? []] : [position, []];
    const end = first.reduce((board, move) => takeTurn(board, move, true).board, from.board);
    element("watch-win").ariaBusy = "true";
    const win = await winFrom(end);
    element("watch-win").ariaBusy = "false";
    if (current !== this.#current) return;
    if ("message" in win) return setText("says-more", `${win.message}.`);
    const moves = [...first, ...win.moves];
    this.#playOut(newGame(from.board, win.autoplay), moves, WIN_STEP_MS);
  }

  /**
   * @param {Game} start
   * @param {Move[]} moves
   * @param {number} stepMs
   */
  #playOut(start, moves, stepMs) {
    /** @type {(game: Game, steps: Step[]) => void} */
    const step = (game, steps) => {
      const move = moves[game.position.moves];
      this.#show(game, steps, move ?? null);
      setText("moves-left", moves.length - game.position.moves);
      const fact = move && decide(game, { type: "move", ...move });
      if (!fact || "code" in fact) return;
      const after = apply(game, fact);
      this.#timer = setTimeout(() => step(after, [{ fact, game: after }]), stepMs);
    };
    clearTimeout(this.#timer);
    step(start, []);
  }

  #tryAgain() {
    if (this.#current?.phase === "wrong") this.#current.takeBackWrongMove();
    else this.start(this.#current?.started.url, { again: "on" });
  }

  #askToGiveUp() {
    if (this.#current?.isRatingAtStake)
      typedElement("give-up-dialog", HTMLDialogElement).showModal();
    else this.#current?.giveUp();
  }

  /** An untouched puzzle of the other kind is put aside, not given up. */
  #changeKind() {
    this.#rememberPlace();
    const [current, kind] = [this.#current, this.#kind.value];
    const isOther = kind && kind !== current?.started.puzzle.kind;
    if (!current || (isOther && current.phase === "asked")) this.start(this.#form.dataset.next);
  }

  #rememberPlace() {
    const query = this.#kind.value && `?kind=${this.#kind.value}`;
    history.replaceState(null, "", (this.#current?.started.url ?? location.pathname) + query);
  }

  /** @param {PuzzleTry} current */
  async #fetchRating(current) {
    this.#ratingIsDue = false;
    const rating = JSON.parse(await fetchWithRetry(`${current.started.url}/rating`));
    if (current === this.#current) drawRating(rating);
  }

  /**
   * @param {Refusal} refusal
   * @param {string} [card]
   */
  #refuse({ message }, card) {
    this.#tableView.callout.show(message, card);
    this.#tableView.announcer.say(message);
    this.#tableView.sounds.refuse();
  }
}

/**
 * @param {string} url
 * @param {HTMLFormElement} form
 * @param {StartFields} fields
 * @returns {Promise<Started | Refusal>}
 */
async function post(url, form, fields) {
  const body = new FormData(form);
  for (const [name, value] of Object.entries(fields)) body.set(name, value);
  // The form's token is out of date once the first request has made the visitor a guest.
  const token = document.cookie.match(/(?:^|; )csrftoken=(\w+)/)?.[1];
  if (token) body.set("csrfmiddlewaretoken", token);
  try {
    const response = await fetch(url, {
      method: "POST",
      headers: { Accept: "application/json" },
      body,
    });
    return await response.json();
  } catch {
    return { code: "unavailable", message: gettext("The site cannot be reached") };
  }
}
