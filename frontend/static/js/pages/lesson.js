/** @import { LessonStep } from "../lesson/lesson.js" */
import { element, embedded } from "../dom.js";
import { gettext } from "../i18n.js";
import { Lesson } from "../lesson/lesson.js";

/** @type {[LessonStep, ...LessonStep[]]} */
const steps = embedded("steps");
const lesson = new Lesson(steps[0]);

/** The step's number is in the URL, so that reloading and the Back button keep the place. */
function current() {
  const number = Number(location.hash.slice(1));
  return steps[number - 1] ? number : 1;
}

function begin() {
  const number = current();
  lesson.begin(steps[number - 1] ?? steps[0], number === steps.length);
  for (const [at, link] of document.querySelectorAll(".lesson-steps a").entries()) {
    link.ariaCurrent = at + 1 === number ? "step" : null;
  }
  element("table").focus({ preventScroll: true });
}

element("table").style.setProperty("--home-name", JSON.stringify(gettext("Home")));
element("table").style.setProperty("--cell-name", JSON.stringify(gettext("Cell")));
element("next-step").addEventListener("click", () => location.assign(`#${current() + 1}`));
addEventListener("hashchange", begin);
begin();
