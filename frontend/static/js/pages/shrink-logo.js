// The server takes only small requests, so a large logo is shrunk before it is sent.

import { typedElement } from "../dom.js";

const MAX_BYTES = 150_000;
const SIDES = [512, 384, 256, 192];

const input = typedElement("id_new_logo", HTMLInputElement);
input.addEventListener("change", async () => {
  const file = input.files?.[0];
  input.setCustomValidity("");
  if (!file || file.size <= MAX_BYTES) return;
  input.setCustomValidity("The picture is being shrunk. Try again in a moment.");
  try {
    const files = new DataTransfer();
    files.items.add(new File([await shrunk(await createImageBitmap(file))], file.name));
    input.files = files.files;
    input.setCustomValidity("");
  } catch {
    input.setCustomValidity("That is not a PNG, JPEG, WebP or GIF picture, or it is damaged.");
    input.reportValidity();
  }
});

/** @param {ImageBitmap} picture */
async function shrunk(picture) {
  let blob = new Blob();
  for (const side of SIDES) {
    const scale = side / Math.max(picture.width, picture.height);
    const width = Math.ceil(picture.width * scale);
    const height = Math.ceil(picture.height * scale);
    const canvas = new OffscreenCanvas(width, height);
    const pen = /** @type {OffscreenCanvasRenderingContext2D} */ (canvas.getContext("2d"));
    pen.imageSmoothingQuality = "high";
    pen.drawImage(picture, 0, 0, width, height);
    // A browser that cannot write WebP gives a PNG file, which may need a smaller size.
    blob = await canvas.convertToBlob({ type: "image/webp", quality: 0.92 });
    if (blob.size <= MAX_BYTES) break;
  }
  return blob;
}
