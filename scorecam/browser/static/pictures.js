// Decodes and encodes pictures with the browser's own codecs.
import { tell } from "./messages.js";

const AS_STORED = { colorSpaceConversion: "none" };
const JPEG_BLOCK = 16;
const canvas = new OffscreenCanvas(1, 1);
let decoded = 0;

/** Decodes a JPEG at half its size, in a third of the time and a quarter of the memory. Null if the browser gives another size. */
async function halved(data, width, height) {
  const [desiredWidth, desiredHeight] = [width, height].map((side) => Math.ceil(side / 2));
  const decoder = new self.ImageDecoder({ data, type: "image/jpeg", desiredWidth, desiredHeight, ...AS_STORED });
  const { image } = await decoder.decode();
  const bitmap = await createImageBitmap(image, AS_STORED).finally(() => [image, decoder].forEach((held) => held.close()));
  if ([desiredWidth + desiredHeight, width + height].includes(bitmap.width + bitmap.height)) return bitmap;
  bitmap.close();
  return null;
}

/** Resolves to an upright bitmap, or to null. If a JPEG's `width` and `height` are given, the bitmap may be half that size. */
export async function decode(bytes, width, height) {
  tell({ decoded: ++decoded });
  const half = width && self.ImageDecoder && (await halved(bytes, width, height).catch(() => null));
  return half || createImageBitmap(new Blob([bytes]), AS_STORED).catch(() => null);
}

export function forgetPhotos() {
  if (decoded > 0) tell({ decoded: (decoded = 0) });
  canvas.width = canvas.height = 1;
}

/** Scales the bitmap to this size on a white background, and returns `rows` rows of RGB bytes, starting at `top`. */
export function pixelsOf(bitmap, width, height, top, rows) {
  const context = Object.assign(canvas, { width, height: rows }).getContext("2d", { willReadFrequently: true });
  Object.assign(context, { fillStyle: "white" }).fillRect(0, 0, width, rows);
  context.drawImage(bitmap, 0, -top, width, height);
  const [rgba, rgb] = [context.getImageData(0, 0, width, rows).data, new Uint8Array(3 * width * rows)];
  for (let from = 0, to = 0; to < rgb.length; from++) {
    rgb[to++] = rgba[from++];
    rgb[to++] = rgba[from++];
    rgb[to++] = rgba[from++];
  }
  return rgb;
}

/**
 * Stretches the picture by a few pixels to a whole number of JPEG blocks. Only then does Chromium decode it at the size
 * at which it is shown. Otherwise it keeps about 8 MB for each picture that the page has shown in the last minutes.
 */
export async function encodeJpeg(rgba, width, height, quality) {
  const sheet = new OffscreenCanvas(...[width, height].map((side) => JPEG_BLOCK * Math.max(1, Math.round(side / JPEG_BLOCK))));
  const bitmap = await createImageBitmap(new ImageData(new Uint8ClampedArray(rgba.buffer), width));
  sheet.getContext("2d", { willReadFrequently: true }).drawImage(bitmap, 0, 0, sheet.width, sheet.height);
  bitmap.close();
  const jpeg = await sheet.convertToBlob({ type: "image/jpeg", quality: quality / 100 });
  sheet.width = sheet.height = 1;
  return jpeg;
}

export const bytesOf = (blob) => new FileReaderSync().readAsArrayBuffer(blob);
