// Every page installs the service worker, and says when a new release is out.

import { forgetOutdatedTables } from "../saved-tables.js";

const IDLE_MS = 1000;
// So that the clients of a restarted server do not all ask at once.
const SPREAD_MS = 3000;

let release = document.querySelector("meta[name=release]")?.getAttribute("content");

forgetOutdatedTables();
// There is no service worker on plain HTTP, except on this machine.
if (navigator.serviceWorker) {
  caches
    .open("choices")
    .then((cache) => cache.put("/language", new Response(document.documentElement.lang)))
    .catch(() => {});
  addEventListener("load", () => setTimeout(installWhenIdle, IDLE_MS));
}
addEventListener("reconnected", () => setTimeout(checkRelease, Math.random() * SPREAD_MS));
document.addEventListener("visibilitychange", () => document.hidden || checkRelease());

function installWhenIdle() {
  if ("requestIdleCallback" in window) requestIdleCallback(installWorker, { timeout: IDLE_MS });
  else installWorker();
}

/** If this fails, the next page tries again. */
function installWorker() {
  navigator.serviceWorker
    ?.register(`/service-worker.js?release=${release}`, { updateViaCache: "all" })
    .catch(() => {});
}

/** The page goes on with its own release until its visitor reloads it or leaves. */
async function checkRelease() {
  const current = await fetch("/release")
    .then((response) => (response.ok ? response.text() : ""))
    .catch(() => "");
  // A Wi-Fi network's sign-in page may answer in the site's place.
  if (!/^\w+$/.test(current) || current === release) return;
  release = current;
  installWorker();
  const notice = document.getElementById("new-release");
  notice?.removeAttribute("hidden");
  notice?.querySelector("button")?.addEventListener("click", () => (notice.hidden = true));
}
