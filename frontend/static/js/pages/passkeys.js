// The buttons that make or use a passkey. Each names the URL that has its options and takes its form.

import { make } from "../dom.js";
import { gettext } from "../i18n.js";

/** @type {Record<"create" | "get", (options: object) => Promise<object>>} From django-allauth. */
const webauthn = /** @type {any} */ (window).webauthnJSON;

for (const button of document.querySelectorAll("button[data-passkey]")) {
  if (!(button instanceof HTMLButtonElement && button.form && window.PublicKeyCredential)) continue;
  const { form } = button;
  const url = button.dataset.passkey ?? "";
  const fault = make("p", { class: "fault", role: "alert" });
  button.after(fault);
  button.hidden = false;
  button.addEventListener("click", async () => {
    fault.textContent = "";
    button.disabled = true;
    try {
      await send(form, url);
    } catch (error) {
      fault.textContent = explain(error);
    }
    button.disabled = false;
  });
}

/**
 * @param {HTMLFormElement} form
 * @param {string} url
 */
async function send(form, url) {
  const embedded = document.getElementById("passkey-options")?.textContent;
  const response = embedded
    ? new Response(embedded)
    : await fetch(url, { headers: { Accept: "application/json" } });
  // The page at that URL has the player prove who they are, and then leads back here.
  if (response.status === 401) return location.assign(url);
  const options = await response.json();
  if (!response.ok) throw new Refused(options.message);
  const credential = options.creation_options
    ? await create(options.creation_options.publicKey, new FormData(form).get("name"))
    : await webauthn.get(options.request_options);
  const value = JSON.stringify(credential);
  const submitter = make("button", { name: "credential", value, formaction: url, hidden: "" });
  submitter.toggleAttribute("formnovalidate");
  form.append(submitter);
  form.requestSubmit(submitter);
}

/**
 * @param {any} publicKey
 * @param {FormDataEntryValue | null} name What a guest has typed, which the device is to show.
 */
function create(publicKey, name) {
  if (name) Object.assign(publicKey.user, { name, displayName: name });
  publicKey.authenticatorSelection = {
    residentKey: "required",
    requireResidentKey: true,
    userVerification: "required",
  };
  return webauthn.create({ publicKey });
}

class Refused extends Error {}

/** @param {unknown} error */
function explain(error) {
  if (error instanceof Refused) return `${error.message}.`;
  if (!(error instanceof DOMException)) return gettext("The site could not be reached. Try again.");
  if (error.name === "InvalidStateError") return gettext("This device has your passkey already.");
  return gettext("The browser gave no passkey. Try again, or use a password.");
}
