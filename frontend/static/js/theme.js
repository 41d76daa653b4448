// Not a module: it runs before the page is first painted, so the wrong theme never flashes. The
// choice is kept in the browser, because visitors share cached pages.
{
  const KEY = "theme";
  const CHOICE = `input[name=${KEY}]`;

  const stored = () => {
    try {
      return localStorage.getItem(KEY);
    } catch {
      return null;
    }
  };

  /** @param {string | null} choice */
  const show = (choice) => {
    const theme = choice === "light" || choice === "dark" ? choice : "system";
    document.documentElement.dataset.theme = theme;
    for (const input of document.querySelectorAll(CHOICE)) {
      if (input instanceof HTMLInputElement) input.checked = input.value === theme;
    }
  };

  // An account's settings replace the browser's whenever they have changed somewhere else.
  try {
    const ofAccount = document.documentElement.dataset.settings;
    if (ofAccount && ofAccount !== localStorage.getItem("account settings")) {
      const { theme = "system", ...others } = JSON.parse(ofAccount);
      const settings = JSON.stringify(others);
      Object.assign(localStorage, { "account settings": ofAccount, theme, settings });
    }
  } catch {
    // Without storage, the defaults apply.
  }

  show(stored());
  // Once the pickers exist, on coming back to a page, and after a choice in another tab.
  for (const event of ["DOMContentLoaded", "pageshow", "storage"]) {
    addEventListener(event, () => show(stored()));
  }
  addEventListener("change", ({ target }) => {
    if (!(target instanceof HTMLInputElement && target.matches(CHOICE))) return;
    show(target.value);
    try {
      localStorage.setItem(KEY, target.value);
    } catch {
      // Without storage, the choice lasts until the next page.
    }
  });
}
