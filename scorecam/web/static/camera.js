// Asks for a photo. Android offers either its camera or its gallery, so each has a button.
import { button, isBusy } from "./dom.js";
import { offer } from "./sheets.js";
import { hasViewfinder, openViewfinder } from "./viewfinder.js";
import { t } from "./words.js";

// The inputs lie outside what is redrawn, since a photo may come long after the tap.
const [camera, gallery] = ["camera", "gallery"].map((id) => document.getElementById(id));
let receiver = null;

for (const input of [camera, gallery]) {
  input.addEventListener("change", () => {
    const [photo] = input.files;
    input.value = "";
    if (photo) receiver?.(photo);
  });
}

const asking = (input, onphoto) => () => {
  if (isBusy()) return;
  receiver = onphoto;
  input.click();
};

/** Short enough to stand beside a name on a small phone. */
export const cameraButton = (onphoto, key) => button(t("Photo"), asking(camera, onphoto), { class: "primary", "aria-label": t("Take a photo"), "data-key": `camera ${key}` });

export function photoButtons(onphoto, { kind = "primary", key = "", ofABoard = true } = {}) {
  return [
    button(t("Take a photo"), asking(camera, onphoto), { class: kind, "data-key": `camera ${key}` }),
    ofABoard && hasViewfinder && button(t("Viewfinder"), () => isBusy() || openViewfinder(onphoto), { "data-key": `viewfinder ${key}` }),
    button(t("Choose a photo"), asking(gallery, onphoto), { "data-key": `gallery ${key}` }),
  ];
}

/** The viewfinder and the gallery, as `offer` takes them. */
export const otherPhotoWays = (onphoto, { ofABoard = true } = {}) => [
  ofABoard && hasViewfinder && { words: t("Viewfinder"), afterwards: () => openViewfinder(onphoto) },
  { words: t("Choose a photo"), atOnce: asking(gallery, onphoto) },
];

/** A sheet that says what the photo is for, and offers each way. */
export const offerPhoto = (title, text, onphoto, options) =>
  offer(title, text, [{ words: t("Take a photo"), atOnce: asking(camera, onphoto) }, ...otherPhotoWays(onphoto, options)]);

export const photoSheetButton = (label, text, onphoto, { ofABoard = true, ...attributes } = {}) =>
  button(label, () => offerPhoto(label, text, onphoto, { ofABoard }), attributes);
