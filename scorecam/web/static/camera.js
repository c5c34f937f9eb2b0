// Asks for a photo. Android offers either its camera or its gallery, so each has a button.
import { button, isBusy } from "./dom.js";
import { offer } from "./dialogs.js";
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

/** A camera button with a short label, which fits beside a name on a small phone. */
export const cameraButton = (onphoto, key) => button(t("Photo"), asking(camera, onphoto), { class: "primary", "aria-label": t("Take a photo"), "data-key": `camera ${key}` });

export function photoButtons(onphoto, { kind = "primary", key = "", withViewfinder = true } = {}) {
  return [
    button(t("Take a photo"), asking(camera, onphoto), { class: kind, "data-key": `camera ${key}` }),
    withViewfinder && hasViewfinder && button(t("Viewfinder"), () => isBusy() || openViewfinder(onphoto), { "data-key": `viewfinder ${key}` }),
    button(t("Choose a photo"), asking(gallery, onphoto), { "data-key": `gallery ${key}` }),
  ];
}

/** The viewfinder and the gallery, as `offer` takes them. */
export const otherPhotoWays = (onphoto, { withViewfinder = true } = {}) => [
  withViewfinder && hasViewfinder && { words: t("Viewfinder"), afterwards: () => openViewfinder(onphoto) },
  { words: t("Choose a photo"), atOnce: asking(gallery, onphoto) },
];

/** Opens a dialog that says what the photo is for, and offers the camera, the viewfinder and the gallery. */
export const offerPhoto = (title, text, onphoto, options) =>
  offer(title, text, [{ words: t("Take a photo"), atOnce: asking(camera, onphoto) }, ...otherPhotoWays(onphoto, options)]);

export const photoDialogButton = (label, text, onphoto, { withViewfinder = true, ...attributes } = {}) =>
  button(label, () => offerPhoto(label, text, onphoto, { withViewfinder }), attributes);
