import { make } from "../dom.js";

const THANKS_MS = 1500;

/**
 * @param {HTMLElement} button
 * @param {() => string} text
 */
export function connectCopy(button, text) {
  const label = button.querySelector("span") ?? button;
  const words = label.textContent;
  button.addEventListener("click", async () => {
    label.textContent = (await copy(text(), button)) ? "Copied" : "Not copied";
    setTimeout(() => label.replaceChildren(words ?? ""), THANKS_MS);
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
