// Asks for a photo. Android offers either its camera or its gallery, so each has a button.
import { button, isBusy } from "./dom.js";
import { choose } from "./sheets.js";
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

export function photoButtons(onphoto, { kind = "primary", key = "", ofABoard = true } = {}) {
  return [
    button(t("Take a photo"), asking(camera, onphoto), { class: kind, "data-key": `camera ${key}` }),
    ofABoard && hasViewfinder && button(t("Viewfinder"), () => isBusy() || openViewfinder(onphoto), { "data-key": `viewfinder ${key}` }),
    button(t("Choose a photo"), asking(gallery, onphoto), { "data-key": `gallery ${key}` }),
  ];
}

/** One button, whose sheet says what the photo is for and offers each way. */
export function photoSheetButton(label, text, onphoto, { ofABoard = true, ...attributes } = {}) {
  async function offer() {
    const ways = [
      ["camera", t("Take a photo"), null, asking(camera, onphoto)],
      ofABoard && hasViewfinder && ["viewfinder", t("Viewfinder")],
      ["gallery", t("Choose a photo"), null, asking(gallery, onphoto)],
    ];
    if ((await choose(label, text, ways.filter(Boolean))) === "viewfinder") await openViewfinder(onphoto);
  }
  return button(label, offer, attributes);
}
