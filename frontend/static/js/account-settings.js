// Saves the browser's settings to its account. `theme.js` brings them the other way.

import { loadLocal } from "./storage.js";

const KEY = "account settings";

async function saveIfChanged() {
  const theme = localStorage.getItem("theme") ?? "system";
  const body = JSON.stringify({ theme, ...loadLocal("settings") });
  const saved = localStorage.getItem(KEY) ?? JSON.stringify({ theme: "system" });
  const token = document.cookie.match(/(?:^|; )csrftoken=(\w+)/)?.[1];
  if (body === saved || !token || !navigator.onLine) return;
  const options = { method: "POST", body, headers: { "X-CSRFToken": token }, keepalive: true };
  if ((await fetch("/account/settings", options)).ok) localStorage.setItem(KEY, body);
}

// One at a time, so that the last change is the last to arrive. After a failure, the next page tries.
let queue = Promise.resolve();
const save = () => {
  queue = queue.then(saveIfChanged).catch(() => {});
};

save();
addEventListener("online", save);
// A setting has been stored by the time its field's event gets here.
addEventListener("change", () => setTimeout(save));
