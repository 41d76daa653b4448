import { connectCopyButton } from "../widgets/copy-button.js";

const link = document.getElementById("club-link");
const button = document.getElementById("copy-link");
if (link instanceof HTMLInputElement && button) connectCopyButton(button, () => link.value);

for (const each of document.querySelectorAll("[data-copy]")) {
  if (each instanceof HTMLElement) connectCopyButton(each, () => each.dataset.copy ?? "");
}
