import { setting } from "../settings.js";

if ("settings" in document.documentElement.dataset)
  import("../account-settings.js").catch(() => {});

// On the document, because a result panel brings its form after the page has loaded.
document.addEventListener("formdata", ({ target, formData }) => {
  const startsGame = target instanceof Element && target.matches("form[data-deals]");
  if (startsGame) formData.set("autoplay", setting("autoplay"));
});

// A harmful button has its question in `data-confirm`. This runs before the forms' own listeners,
// so that pressing it again after a "no" is not taken for a double click.
document.addEventListener(
  "submit",
  (event) => {
    const question = event.submitter?.dataset.confirm;
    if (!question || confirm(question)) return;
    event.preventDefault();
    event.stopPropagation();
  },
  { capture: true },
);

// Without this, a new visitor's double click would create two guests.
for (const form of document.querySelectorAll("form[method=post]")) {
  let sent = false;
  form.addEventListener("submit", (event) => {
    if (sent) event.preventDefault();
    sent = true;
    setTimeout(() => {
      sent = false;
    }, 3000);
  });
}

const automatic = document.querySelector("form[data-start-at-once]");
if (automatic instanceof HTMLFormElement) {
  // A browser may prerender a link before it is clicked, and that must not start a clock.
  if ("prerendering" in document && document.prerendering) {
    document.addEventListener("prerenderingchange", () => automatic.submit());
  } else {
    // A form sent during page load replaces this page in the history, so Back still works.
    automatic.submit();
  }
}

for (const field of document.querySelectorAll("input[type=hidden][name=time_zone]")) {
  field.setAttribute("value", Intl.DateTimeFormat().resolvedOptions().timeZone);
}
