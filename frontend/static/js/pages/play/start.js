/** @import { Opening } from "../../net/frames.js" */
import { element, typedElement, write } from "../../dom.js";

const DOUBLE_CLICK_MS = 500;
const DOUBLE_CLICK_PX = 6;

/**
 * The press that starts a ranked clock. Its answer holds the cards, so no page has to load.
 * @param {(opening: Opening) => void} open
 */
export function offerStart(open) {
  const form = typedElement("start", HTMLFormElement);
  const button = typedElement("start-button", HTMLButtonElement);
  let starting = false;

  form.addEventListener("submit", async (event) => {
    event.preventDefault();
    if (starting) return;
    starting = true;
    button.ariaBusy = "true";
    const answer = await post(form);
    starting = false;
    button.ariaBusy = "false";
    if ("message" in answer) return write("start-fault", `${answer.message}.`);
    history.replaceState(null, "", answer.url);
    form.hidden = true;
    write("whoami", answer.state.game.player.name);
    open(answer);
    element("table").focus({ preventScroll: true });
  });
  button.addEventListener("click", ignoreSecondClick);
  button.disabled = false;
  if (!form.elements.namedItem("resigns")) button.focus();
}

/**
 * It would land on whichever card has taken the button's place.
 * @param {MouseEvent} first
 */
function ignoreSecondClick(first) {
  const swallow = (/** @type {PointerEvent} */ second) => {
    const near = Math.hypot(second.x - first.x, second.y - first.y) < DOUBLE_CLICK_PX;
    if (near && second.timeStamp - first.timeStamp < DOUBLE_CLICK_MS) second.stopPropagation();
  };
  addEventListener("pointerdown", swallow, { capture: true, once: true });
}

/**
 * @param {HTMLFormElement} form
 * @returns {Promise<Opening | { message: string }>}
 */
async function post(form) {
  const headers = { Accept: "application/json" };
  try {
    return await (
      await fetch(form.action, { method: "POST", headers, body: new FormData(form) })
    ).json();
  } catch {
    return { message: "No answer came. Press again: if your game has started, you will get it" };
  }
}
