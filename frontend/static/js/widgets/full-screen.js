/** Makes the page's "Full screen" button work, if it has one. */
export function connectFullScreen() {
  const button = document.getElementById("full-screen");
  button?.toggleAttribute("hidden", !document.fullscreenEnabled);
  button?.addEventListener("click", () => document.documentElement.requestFullscreen());
}
