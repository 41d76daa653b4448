import { make } from "../dom.js";
import { gettext } from "../i18n.js";

const FEEDBACK_MS = 1500;

/**
 * @param {HTMLElement} button
 * @param {() => string} text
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
 * @param {string} text
 * @param {HTMLElement} button
 */
async function copy(text, button) {
  try {
    await navigator.clipboard.writeText(text);
    return true;
  } catch {
    // A site on plain HTTP has no clipboard API.
    const field = /** @type {HTMLTextAreaElement} */ (make("textarea", { class: "spoken" }, text));
    button.after(field);
    field.select();
    const copied = document.execCommand("copy");
    field.remove();
    button.focus();
    return copied;
  }
}
