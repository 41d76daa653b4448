// Waits for the solver to measure the page's deal.
import { element } from "../dom.js";
import { gettext } from "../i18n.js";

const verdict = element("deal-verdict");
const response = await fetch(verdict.dataset.from ?? "").catch(() => null);
verdict.textContent = response?.ok
  ? await response.text()
  : gettext("Its par and difficulty are not available now");
