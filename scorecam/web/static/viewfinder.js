// A live picture with the board's outline and advice. It takes the photo once the board is clear and still.
import { post } from "./api.js";
import { isStarting } from "./connection.js";
import { button, h, svg } from "./dom.js";
import { closeDialog, openDialog } from "./dialogs.js";
import { sentence, t } from "./words.js";

const CAMERA = { video: { facingMode: "environment", width: { ideal: 2560 }, height: { ideal: 1920 } } };
const QUALITY = 0.92;
/** How far the board may move between two frames, as a share of the picture's size. */
const STEADY = 0.03;
const PAUSE_MILLISECONDS = 120;

/** Browsers give live camera access only over HTTPS or on localhost. */
export const hasViewfinder = Boolean(navigator.mediaDevices?.getUserMedia);

const words = (advice) => ({
  search: t("Point the camera at the whole board, from above."),
  "cut-off": t("Some of it is cut off. Move back a little."),
  closer: t("Move closer."),
  glare: t("There is glare. Tilt the phone a little, or shade the board."),
})[advice] ?? t("Hold still.");

function whyNot({ name }) {
  if (name === "NotAllowedError") return t("The camera is not allowed for this page. Allow it in the browser's settings, or use Take a photo.");
  return t("No camera can be opened here. Use Take a photo, or Choose a photo.");
}

const bounds = (outline) => [Math.min, Math.max].flatMap((end) => [0, 1].map((axis) => end(...outline.map((point) => point[axis]))));
const isSteady = (before, now) => [before, now].every(({ advice }) => advice === "good") && bounds(now.outline).every((edge, n) => Math.abs(edge - bounds(before.outline)[n]) < STEADY);

/** Null until the camera has a picture. */
async function frameOf(video, canvas) {
  if (video.readyState < video.HAVE_CURRENT_DATA) return null;
  Object.assign(canvas, { width: video.videoWidth, height: video.videoHeight }).getContext("2d").drawImage(video, 0, 0);
  return new Promise((resolve) => canvas.toBlob(resolve, "image/jpeg", QUALITY));
}

/** The photo is the same frame that passed the checks, so that no later shake can blur it. */
export async function openViewfinder(onphoto) {
  const [video, canvas, outline] = [h("video", { autoplay: true, playsinline: true }), h("canvas"), svg("polygon")];
  const advice = h("p", { class: "aim", role: "status" }, t("Opening the camera"));
  const picture = h("div", { class: "viewfinder" }, video, svg("svg", { viewBox: "0 0 1 1", preserveAspectRatio: "none", "aria-hidden": "true" }, outline));
  const shutter = button(t("Take it now"), async () => shoot(await frameOf(video, canvas)), { class: "primary big" });
  let isOpen = true;

  function stop() {
    isOpen = false;
    video.srcObject?.getTracks().forEach((track) => track.stop());
  }

  function say(text) {
    if (advice.textContent !== text) advice.textContent = text;
  }

  function fail(text) {
    stop();
    picture.hidden = shutter.hidden = true;
    say(text);
  }

  async function shoot(frame) {
    if (!frame || !isOpen) return;
    await closeDialog();
    await onphoto(frame);
  }

  async function look(before) {
    if (isStarting()) say(t("Advice comes once scorecam has loaded. You can take the photo now."));
    const frame = !isStarting() && !document.hidden && (await frameOf(video, canvas));
    if (!frame) return {};
    const now = await post("aim", { frame });
    outline.setAttribute("points", now.outline.join(" "));
    outline.setAttribute("class", now.advice);
    if (isOpen) say(words(now.advice));
    if (isSteady(before, now)) await shoot(frame);
    return now;
  }

  function unadvised(error) {
    if (!error.code) throw error;
    say(sentence(error.message));
    return {};
  }

  await openDialog(t("Viewfinder"), [picture, advice, shutter], stop);
  try {
    video.muted = true;
    video.srcObject = await navigator.mediaDevices.getUserMedia(CAMERA);
  } catch (error) {
    return fail(whyNot(error));
  }
  video.srcObject.getVideoTracks()[0].addEventListener("ended", () => fail(t("The camera has stopped. Close this, and open it again.")));
  for (let seen = {}; isOpen; seen = await look(seen).catch(unadvised)) {
    await new Promise((resolve) => setTimeout(resolve, PAUSE_MILLISECONDS));
  }
  stop();
}
