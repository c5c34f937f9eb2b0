// Shows a board's photo on a canvas. As an image, Chromium would keep about 8 MB of it for minutes after it has left the page.
import { h } from "./dom.js";

/** So many stay ready, so that a redraw or a look at the last board does not flicker. */
const KEPT = 3;

const canvases = new Map();

/** The canvas gets the proportions of the picture's `box`, which its file has only roughly. */
async function paint(canvas, { url, box: [, , width, height] }) {
  const bitmap = await createImageBitmap(await (await fetch(url)).blob());
  Object.assign(canvas, { width: bitmap.width, height: Math.round((bitmap.width * height) / width) });
  canvas.getContext("2d").drawImage(bitmap, 0, 0, canvas.width, canvas.height);
  bitmap.close();
}

/** Only once the page has been drawn, which shows the canvases that are still needed. */
function freeUnused() {
  for (const [url, canvas] of [...canvases].slice(0, -KEPT).filter(([, own]) => !own.isConnected)) {
    canvas.width = canvas.height = 0;
    canvases.delete(url);
  }
}

export function canvasOf(picture) {
  const canvas = canvases.get(picture.url) ?? h("canvas", { width: 1, height: 1, "data-picture": picture.url });
  if (!canvases.delete(picture.url)) paint(canvas, picture).catch(() => canvases.delete(picture.url));
  canvases.set(picture.url, canvas);
  setTimeout(freeUnused);
  return canvas;
}
