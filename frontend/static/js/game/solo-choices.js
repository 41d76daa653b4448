/** @import { Variant } from "../rules/variants.js" */
import { element, typedElement } from "../dom.js";
import { findVariant } from "../variants.js";

/**
 * The solo page's choice of variant, difficulty and strict play.
 * @param {(variant: Variant, game: { strict: boolean }) => void} preview
 */
export function connectSoloChoices(preview) {
  const variant = typedElement("solo-variant", HTMLSelectElement);
  const difficulty = typedElement("solo-difficulty", HTMLSelectElement);
  const strict = typedElement("solo-strict", HTMLInputElement);
  let request = new AbortController();

  element("solo-choices").addEventListener("change", () => {
    difficulty.disabled = strict.checked;
    if (strict.checked) difficulty.value = "";
    preview(findVariant(variant.value), { strict: strict.checked });

    const query = new URLSearchParams({ variant: variant.value, difficulty: difficulty.value });
    if (strict.checked) query.set("strict", "on");
    request.abort();
    request = new AbortController();
    showTexts(`?${query}`, request.signal);
  });
}

/**
 * Each choice has its own streak, so the texts that mention one come from the server.
 * @param {string} url
 * @param {AbortSignal} signal
 */
async function showTexts(url, signal) {
  const html = await fetch(url, { signal })
    .then((response) => response.text())
    .catch(() => "");
  if (signal.aborted) return;
  // With no answer the texts are emptied, which is better than showing those of another choice.
  const page = new DOMParser().parseFromString(html, "text/html");
  for (const text of document.querySelectorAll("[data-follows-choices]")) {
    text.replaceChildren(...(page.getElementById(text.id)?.childNodes ?? []));
  }
}
