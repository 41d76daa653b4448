import { showLocalTimes } from "../widgets/local-time.js";

showLocalTimes();

const zone = document.querySelector("select[name=time_zone]");
if (zone instanceof HTMLSelectElement) {
  const showZone = () => document.getElementById("zone-name")?.replaceChildren(zone.value);
  if (zone.form?.hasAttribute("data-browser-zone")) switchToBrowserZone(zone, zone.form);
  zone.addEventListener("change", showZone);
  showZone();
}

/**
 * The server cannot know the browser's time zone, so it filled in the form in its own.
 * @param {HTMLSelectElement} select
 * @param {HTMLFormElement} form
 */
function switchToBrowserZone(select, form) {
  const { timeZone } = Intl.DateTimeFormat().resolvedOptions();
  if (![...select.options].some(({ value }) => value === timeZone)) return;
  select.value = timeZone;
  for (const input of form.querySelectorAll("input")) {
    if (!input.dataset.instant) continue;
    const instant = new Date(input.dataset.instant);
    const shifted = new Date(instant.getTime() - instant.getTimezoneOffset() * 60_000);
    // The default, so that a value which the browser restores after Back is kept.
    input.defaultValue = shifted.toISOString().slice(0, "YYYY-MM-DDTHH:MM".length);
  }
}
