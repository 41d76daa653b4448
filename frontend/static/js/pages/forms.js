import { setting } from "./settings.js";

for (const form of document.querySelectorAll("form[data-deals]")) {
  form.addEventListener("formdata", (event) => {
    if (event instanceof FormDataEvent) event.formData.set("autoplay", setting("autoplay"));
  });
}

// A double click on a newcomer's first button would otherwise make two guests.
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
  // A browser may render a link ahead of the click, which must not start a clock.
  if ("prerendering" in document && document.prerendering) {
    document.addEventListener("prerenderingchange", () => automatic.submit());
  } else {
    // Sent before the page has loaded, it takes this page's place in the history, so Back works.
    automatic.submit();
  }
}
