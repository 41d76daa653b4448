import { make } from "../dom.js";
import { gettext } from "../i18n.js";

const FEEDBACK_MS = 1500;

/**
 * @param {HTMLElement} button
 * @param {() => string | Promise<string>} text
 */
export function connectCopyButton(button, text) {
  const label = button.querySelector("span") ?? button;
  const original = label.textContent;
  button.addEventListener("click", async () => {
    label.textContent = (await copy(text(), button)) ? gettext("Copied") : gettext("Not copied");
    setTimeout(() => label.replaceChildren(original ?? ""), FEEDBACK_MS);
  });
}

/**
 * @param {string | Promise<string>} text
 * @param {HTMLElement} button
 */
async function copy(text, button) {
  try {
    // Safari allows a write only during the click, so it is given the promise of the text.
    if (typeof text === "string") await navigator.clipboard.writeText(text);
    else await navigator.clipboard.write([new ClipboardItem({ "text/plain": text })]);
    return true;
  } catch {
    // A site on plain HTTP has no clipboard API.
    const ready = await Promise.resolve(text).catch(() => null);
    if (ready === null) return false;
    const field = /** @type {HTMLTextAreaElement} */ (make("textarea", { class: "spoken" }, ready));
    button.after(field);
    field.select();
    const copied = document.execCommand("copy");
    field.remove();
    button.focus();
    return copied;
  }
}
