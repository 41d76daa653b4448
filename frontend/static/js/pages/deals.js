// Each grid of the map is one stop for Tab, and the arrow keys move within it.
for (const grid of document.querySelectorAll(".deal-grid")) {
  const links = [...grid.querySelectorAll("a")];
  /** @param {EventTarget | null | undefined} stop */
  const tabTo = (stop) => {
    for (const link of links) link.tabIndex = link === stop ? 0 : -1;
  };
  tabTo(grid.querySelector("[aria-current]") ?? links[0]);
  grid.addEventListener("focusin", ({ target }) => tabTo(target));

  grid.addEventListener("keydown", (event) => {
    if (!(event instanceof KeyboardEvent) || event.altKey || event.metaKey) return;
    const { gridTemplateColumns, direction } = getComputedStyle(grid);
    const columns = gridTemplateColumns.split(" ").length;
    const right = direction === "rtl" ? -1 : 1;
    const at = links.findIndex((link) => link.tabIndex === 0);
    const target = {
      ArrowLeft: at - right,
      ArrowRight: at + right,
      ArrowUp: at - columns,
      ArrowDown: at + columns,
      Home: 0,
      End: links.length - 1,
    }[event.key];
    if (target === undefined) return;
    event.preventDefault();
    links[target]?.focus();
  });
}
