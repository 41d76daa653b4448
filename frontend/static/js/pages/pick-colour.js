// A colour picker cannot be left empty, so it stands beside the text field and fills it in.

import { typedElement } from "../dom.js";

const STOCK_GREEN = "#176145";

const text = typedElement("id_accent", HTMLInputElement);
const picker = Object.assign(document.createElement("input"), {
  type: "color",
  id: "colour-picker",
  ariaLabel: "Pick a colour",
});
text.after(picker);
showTyped();
text.addEventListener("input", showTyped);
picker.addEventListener("input", () => {
  text.value = picker.value;
});

function showTyped() {
  picker.value = /^#[\da-f]{6}$/i.test(text.value) ? text.value : STOCK_GREEN;
}
