/** Shows each time that the server has marked in the browser's time zone. */
export function showLocalTimes() {
  for (const time of document.querySelectorAll("time[data-local]")) {
    if (time instanceof HTMLTimeElement) showLocalTime(time, time.dateTime);
  }
}

/**
 * Shows an instant in the browser's time zone. The year is left out if it is this one.
 * @param {HTMLTimeElement} element
 * @param {string} instant
 */
export function showLocalTime(element, instant) {
  const date = new Date(instant);
  const { lang } = document.documentElement;
  // The browser's own variety of the page's language, such as en-GB, decides the order and the clock.
  const locale = navigator.languages.find((tag) => tag.startsWith(lang)) ?? lang;
  element.dateTime = instant;
  element.textContent = date.toLocaleString(locale, {
    weekday: "short",
    day: "numeric",
    month: "short",
    year: date.getFullYear() === new Date().getFullYear() ? undefined : "numeric",
    hour: "numeric",
    minute: "2-digit",
  });
}
