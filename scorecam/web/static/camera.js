// Asks for a photo: through the viewfinder where the browser allows one, or from the camera app or the gallery.
import { button, h, isBusy } from "./dom.js";
import { offer } from "./dialogs.js";
import { icon } from "./icons.js";
import { hasViewfinder, openViewfinder } from "./viewfinder.js";
import { t } from "./words.js";

// The inputs lie outside what is redrawn, since a photo may come long after the tap. Android offers either its camera or its gallery, so each has one.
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

const takeWay = (onphoto) => ({ words: t("Take a photo"), atOnce: asking(camera, onphoto) });
export const galleryWay = (onphoto) => ({ words: t("Choose a photo"), atOnce: asking(gallery, onphoto) });

/** `options` are those of `openViewfinder`. */
const aiming = (title, onphoto, options) => openViewfinder(title, onphoto, { ...options, take: takeWay(onphoto), choose: galleryWay(onphoto) });

/** Opens the viewfinder, or else a dialog that says what the photo is for. */
export const askForPhoto = (title, text, onphoto, options = {}) =>
  hasViewfinder ? aiming(title, onphoto, { text, ...options }) : offer(title, text, [takeWay(onphoto), galleryWay(onphoto)]);

export const photoButton = (label, text, onphoto, { scored, ...attributes } = {}) =>
  button(label, () => isBusy() || askForPhoto(label, text, onphoto, { scored }), attributes);

/** The start page's one large button. */
export function largeCameraButton(onphoto, options) {
  const [label, onclick] = hasViewfinder ? [t("Open the camera"), () => isBusy() || aiming(t("Score"), onphoto, options)] : [t("Take a photo"), asking(camera, onphoto)];
  return button([icon("camera"), h("span", {}, label)], onclick, { class: "primary lens", "data-key": "camera" });
}

export const galleryButton = (onphoto, attributes) => button(t("Choose a photo"), asking(gallery, onphoto), attributes);

/** A button for the camera app with a short label, which fits beside a name on a small phone. */
export const cameraButton = (onphoto, key) => button(t("Photo"), asking(camera, onphoto), { class: "primary", "aria-label": t("Take a photo"), "data-key": `camera ${key}` });

/** The camera app and the gallery, for a photo that the viewfinder cannot judge. */
export const plainPhotoButtons = (onphoto, kind) => [button(t("Take a photo"), asking(camera, onphoto), { class: kind }), galleryButton(onphoto)];

/** The viewfinder and the gallery, as `offer` takes them. */
export const otherPhotoWays = (onphoto, options) => [
  hasViewfinder && { words: t("Viewfinder"), afterwards: () => aiming(t("Viewfinder"), onphoto, options) },
  galleryWay(onphoto),
];
