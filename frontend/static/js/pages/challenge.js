import { element } from "../dom.js";
import { connectCopyButton } from "../widgets/copy-button.js";

const link = document.getElementById("challenge-link");
if (link instanceof HTMLInputElement) {
  connectCopyButton(element("copy-link"), () => link.value);
  element("share-link").hidden = !navigator.share;
  // Closing the device's list of apps is reported as an error.
  element("share-link").addEventListener("click", () =>
    navigator.share({ url: link.value }).catch(() => {}),
  );
}
