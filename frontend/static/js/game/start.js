/** @import { InitialState } from "../net/frames.js" */
import { element, make, setText, typedElement } from "../dom.js";
import { gettext } from "../i18n.js";
import { forgetTable } from "../saved-tables.js";

/**
 * The button that starts a ranked game's clock. The response has the cards, so no page load is
 * needed.
 * @param {(initialState: InitialState) => void} open
 */
export function connectStartButton(open) {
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
    if ("leadsTo" in answer) return location.replace(answer.leadsTo);
    if ("message" in answer) return setText("start-fault", `${answer.message}.`);
    history.replaceState(null, "", answer.url);
    form.hidden = true;
    const resigned = new FormData(form).get("resigns");
    document.querySelector(`#running [href="/games/${resigned}"]`)?.remove();
    if (resigned) forgetTable(String(resigned));
    setText("whoami", answer.state.game.player.name);
    open(answer);
    element("table").focus({ preventScroll: true });
  });
  button.disabled = false;
  if (!form.elements.namedItem("resigns")) button.focus();
}

/**
 * Starts the same practice game anew. The old one stays open, so Back returns to it.
 * @param {NonNullable<InitialState["fresh_try"]>} freshTry
 * @param {(message: string) => void} refuse
 */
export function freshTryStarter({ url, fields }, refuse) {
  const form = typedElement("fresh-try-form", HTMLFormElement);
  form.action = url;
  for (const [name, value] of Object.entries(fields)) form.append(make("input", { name, value }));
  let starting = false;
  return async () => {
    if (starting) return;
    starting = true;
    const answer = await post(form);
    starting = false;
    if ("message" in answer) refuse(answer.message);
    else location.assign("leadsTo" in answer ? answer.leadsTo : answer.url);
  };
}

/**
 * @param {HTMLFormElement} form
 * @returns {Promise<InitialState | { message: string } | { leadsTo: string }>}
 */
async function post(form) {
  const headers = { Accept: "application/json" };
  try {
    const response = await fetch(form.action, {
      method: "POST",
      headers,
      body: new FormData(form),
    });
    // There is no game to start any more, and the other page says why.
    return response.redirected ? { leadsTo: response.url } : await response.json();
  } catch {
    return {
      message: gettext("No answer came. Press again: if your game has started, you will get it"),
    };
  }
}
