for (const box of document.querySelectorAll("input[data-show-password]")) {
  if (!(box instanceof HTMLInputElement && box.form)) continue;
  const fields = box.form.querySelectorAll("input[type=password]");

  /** @param {boolean} shown */
  const show = (shown) => {
    box.checked = shown;
    for (const field of fields) field.setAttribute("type", shown ? "text" : "password");
  };

  // A shown password must not be corrected, capitalised or sent to a spelling service.
  for (const field of fields) {
    field.setAttribute("spellcheck", "false");
    field.setAttribute("autocapitalize", "none");
    field.setAttribute("autocorrect", "off");
  }
  box.addEventListener("change", () => show(box.checked));
  // Browsers remember what is sent in a text field, and would suggest it to the next user.
  box.form.addEventListener("submit", () => show(false));
  box.closest("label")?.removeAttribute("hidden");
}
