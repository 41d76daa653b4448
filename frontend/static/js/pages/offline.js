// The service worker shows this page in place of any that is out of reach. So the URL says what the
// visitor wanted: a game of theirs, a numbered deal, or something that has to wait.

/** @import { Progress } from "../net/frames.js" */
/** @import { Connect } from "../net/game-link.js" */
/** @import { DealFault } from "../rules/deal-numbers.js" */
/** @import { SavedTable } from "../saved-tables.js" */
import { element, setText, typedElement } from "../dom.js";
import { GameView } from "../game/game-view.js";
import { showWarnings } from "../game/warnings.js";
import { gettext, interpolate } from "../i18n.js";
import { LocalGame } from "../net/local-game.js";
import { Outbox } from "../net/outbox.js";
import { continueLink, linksToUnfinished, OFFLINE_PATH, practiceUrl } from "../offline-games.js";
import { LAST_DEAL, parseDealNumber } from "../rules/deal-numbers.js";
import { savedTables } from "../saved-tables.js";
import { setting } from "../settings.js";
import { findVariant, keyOfVariant } from "../variants.js";
import { formatFinalTime } from "../widgets/time-format.js";

const CLASSIC_DEALS = 32_000;
const POLL_MS = 3000;
// A reload must not take the table from under a player's hand.
const PAUSE_BEFORE_RELOAD_MS = 3000;

const view = new GameView();
const form = typedElement("choose", HTMLFormElement);
const numberField = typedElement("choose-number", HTMLInputElement);
const variantField = typedElement("choose-variant", HTMLSelectElement);
const tables = savedTables();
const wanted = tables.find(({ path }) => path === location.pathname);

if (wanted) resume(wanted);
else choose();

/**
 * The player's own table, which sends its moves as soon as it can.
 * @param {SavedTable} table
 */
function resume({ path, title, state, warnings, savedAt }) {
  if (warnings) showWarnings(warnings);
  if (!state.game.paused) state.game.elapsed_ms += Math.max(0, Date.now() - savedAt);
  const link = view.open({ url: path, title, state, ghosts: [] });
  let touchedAt = 0;
  for (const type of ["pointerdown", "pointerup", "keydown"]) {
    addEventListener(type, () => (touchedAt = performance.now()), { capture: true });
  }
  const isAtRest = () =>
    link.pending.length === 0 &&
    // A reload would take away the notice that says why the last moves do not count.
    !link.movesCameTooLate &&
    performance.now() - touchedAt > PAUSE_BEFORE_RELOAD_MS &&
    !document.querySelector(".held, dialog[open]");
  // The game's real page has its hints and its rivals, and knows who may see the cards.
  reloadWhenSiteIsBack(
    () => link.connection === "signed_out" || (link.connection === "online" && isAtRest()),
  );
}

function choose() {
  const query = new URLSearchParams(location.search);
  const [, section, inPath, subpage] = location.pathname.split("/");
  const isAboutDeals = location.pathname === OFFLINE_PATH || (section === "deals" && !subpage);
  // Unlike `decodeURIComponent`, this accepts a stray "%".
  const asked = inPath === undefined ? query : new URLSearchParams(`number=${inPath}`);
  const number = isAboutDeals ? asked.get("number") : null;
  numberField.value = number ?? "";
  if (isAboutDeals) variantField.value = keyOfVariant(query.get("variant") || variantField.value);
  if (number !== null && practise()) return;

  form.hidden = false;
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    practise();
  });
  element("choose-random").addEventListener("click", () => {
    numberField.value = String(1 + Math.floor(Math.random() * CLASSIC_DEALS));
    practise();
  });
  const preview = () =>
    view.preview(findVariant(variantField.value || undefined), { strict: false });
  variantField.addEventListener("change", preview);
  preview();
  listUnfinished();
  if (location.pathname === OFFLINE_PATH) return;
  setText("choose-title", gettext("The site is out of reach"));
  element("choose-waiting").hidden = false;
  reloadWhenSiteIsBack(() => numberField.value === "");
}

function listUnfinished() {
  /** @param {SavedTable} table */
  const isResigned = ({ state }) =>
    new Outbox(state.game.id, () => {}).commands.some(({ type }) => type === "resign");
  const links = tables
    .filter((table) => !isResigned(table))
    .map(({ path, title, state: { game } }) =>
      continueLink(path, game.deal === null ? title : `${title} #${game.deal}`),
    );
  element("unfinished").append(...links, ...linksToUnfinished());
}

/** Starts the deal that the form names, or says why not. */
function practise() {
  const typed = parseDealNumber(numberField.value);
  if ("fault" in typed) return refuse(numberField, describeFault(typed.fault));
  const { deal } = typed;
  if (!variantField.value) return refuse(variantField, gettext("Choose a game from the list."));

  const url = practiceUrl(deal, variantField.value);
  const game = new LocalGame(findVariant(variantField.value), deal, {
    autoplay: setting("autoplay") === "true",
    // A reload shows the result again, and a link deals again.
    evenIfEnded: history.state === url,
  });
  // At `/deals/…`, a reload would start a game on the server as soon as that is back.
  history.replaceState(url, "", url);
  form.hidden = true;
  element("game").classList.add("local");
  /** @type {Connect} */
  const connect = (onFrame, onDown) =>
    game.connect((frame) => {
      if (frame.type === "state" && frame.game.status !== "playing") showResult(frame.game, deal);
      onFrame(frame);
    }, onDown);
  view.open({ url, title: gettext("Offline practice"), state: game.state }, connect);
  view.offerFreshTry(() => {
    game.forget();
    location.reload();
  });
  element("table").focus({ preventScroll: true });
  return true;
}

/** @param {DealFault} fault */
function describeFault(fault) {
  const last = LAST_DEAL.toLocaleString(document.documentElement.lang);
  return {
    digits: gettext("Write the deal’s number in digits, as in 11982."),
    separators: gettext("That number mixes separators. Leave them out, as in 11982."),
    grouping: gettext("That is not grouped in thousands. Write one whole number, as in 11982."),
    range: interpolate(gettext("Deals are numbered 1 to %(last)s."), { last }),
  }[fault];
}

/**
 * @param {HTMLElement} field
 * @param {string} message
 */
function refuse(field, message) {
  setText("choose-fault", message);
  for (const each of [numberField, variantField]) each.ariaInvalid = String(each === field);
  field.focus();
  return false;
}

/**
 * @param {Progress} game
 * @param {number} deal
 */
function showResult({ variant = "", elapsed_ms, moves, score }, deal) {
  const result = typedElement("local-result", HTMLTemplateElement).content.cloneNode(true);
  element("ending-body").replaceChildren(result);
  setText("local-time", formatFinalTime(elapsed_ms));
  setText("local-moves", moves);
  setText("local-score", score);
  // These lead to a game on the server if that is back, and here again if it is not.
  const query = new URLSearchParams({ variant });
  element("local-next").setAttribute("href", `/deals/${(deal % LAST_DEAL) + 1}?${query}`);
  element("local-again").setAttribute("href", `/deals/${deal}?${query}`);
}

/**
 * Asks for the page first, so that a site that is only partly back causes no loop of reloads.
 * @param {() => boolean} mayReload
 */
async function reloadWhenSiteIsBack(mayReload) {
  const pageLoads = () =>
    fetch(location.href, { method: "HEAD", redirect: "manual" }).then(
      ({ status }) => status < 500,
      () => false,
    );
  do await new Promise((resolve) => setTimeout(resolve, POLL_MS));
  while (!(!document.hidden && mayReload() && (await pageLoads()) && mayReload()));
  location.reload();
}
