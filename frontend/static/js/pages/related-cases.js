import { element, typedElement } from "../dom.js";

const all = typedElement("all-related", HTMLInputElement);
all.addEventListener("change", () => {
  for (const box of element("related").querySelectorAll("input")) box.checked = all.checked;
});
