import { connectCopyButton } from "../widgets/copy-button.js";

const link = document.getElementById("club-link");
const button = document.getElementById("copy-link");
if (link instanceof HTMLInputElement && button) connectCopyButton(button, () => link.value);
