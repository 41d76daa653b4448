import { element, setText, typedElement } from "../dom.js";

// The page has come without the solver's findings, so that its times need not wait for them.
const link = typedElement("ask-solver", HTMLAnchorElement);
const waiting = element("solver-waiting");

link.hidden = true;
waiting.hidden = false;
const answer = await fetch(link.href).catch(() => null);
const page = new DOMParser().parseFromString((await answer?.text()) ?? "", "text/html");
const findings = page.getElementById("findings");
if (findings) {
  element("findings").replaceWith(findings);
  if (document.getElementById("moments")) await import("./review.js");
} else {
  // A refusal's page says why, as when the solver is busy.
  setText("solver-waiting", page.querySelector(".refusal p")?.textContent ?? "");
  link.hidden = false;
}
