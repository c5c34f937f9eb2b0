// A live picture that fills the screen. It takes the photo once a board or a pad is clear and still, and otherwise says why not.
import { post } from "./api.js";
import { isStarting } from "./connection.js";
import { button, h, svg } from "./dom.js";
import { closeDialog, openDialog } from "./dialogs.js";
import { iconButton } from "./icons.js";
import { cameraIds, frameOf, openCamera, release, whyNoCamera } from "./lenses.js";
import { isScored } from "./likeness.js";
import { sentence, t } from "./words.js";

/** How far the board may move between two frames, as a share of the picture's size. */
const STEADY = 0.03;
const PAUSE_MILLISECONDS = 120;

/** Browsers give live camera access only over HTTPS or on localhost. */
export const hasViewfinder = Boolean(navigator.mediaDevices?.getUserMedia);

const words = (advice) => ({
  search: t("Point the camera at the whole board or pad, from above."),
  "cut-off": t("Some of it is cut off. Move back a little."),
  closer: t("Move closer."),
  glare: t("There is glare. Tilt the phone a little, or shade the board."),
  hidden: t("Something seems to hide a piece. Move it away, or take the photo as it is."),
  still: t("The picture is not sharp yet. Hold still."),
  scored: t("This has been scored already. Point the camera at the next one, or take the photo as it is."),
})[advice] ?? t("Hold still.");

const bounds = (outline) => [Math.min, Math.max].flatMap((end) => [0, 1].map((axis) => end(...outline.map((point) => point[axis]))));
const isSteady = (before, now) => [before, now].every(({ advice }) => advice === "good") && bounds(now.outline).every((edge, n) => Math.abs(edge - bounds(before.outline)[n]) < STEADY);

/** The browser opens its camera app or gallery only during the tap. */
const leavingFor = (way) => () => {
  way.atOnce();
  closeDialog();
};

/**
 * The photo is the same frame that passed the checks, so that no later shake can blur it. It is not taken by itself of
 * anything that `scored` resolves to. `take` and `choose` are the ways to the camera app and the gallery.
 */
export async function openViewfinder(title, onphoto, { text, scored = () => [], take, choose }) {
  const [video, canvas, outline] = [h("video", { autoplay: true, playsinline: true }), h("canvas"), svg("polygon")];
  const overlay = svg("svg", { "aria-hidden": "true" }, outline);
  const advice = h("p", { class: "aim", role: "status" }, t("Opening the camera"));
  const shutter = button("", async () => shoot(await frameOf(video, canvas)), { class: "shutter", "aria-label": t("Take it now") });
  const flip = iconButton("flip", t("Switch the camera"), switchCamera, { disabled: true });
  let isOpen = true, cameraId;

  function stop() {
    isOpen = false;
    release(video.srcObject);
  }

  function say(what) {
    if (advice.textContent !== what) advice.textContent = what;
  }

  function fail(why) {
    release(video.srcObject);
    [video.srcObject, shutter.hidden] = [null, true];
    outline.removeAttribute("points");
    say(why);
  }

  /** Many phones can open only one camera at a time. */
  async function film(id) {
    release(video.srcObject);
    [cameraId, flip.disabled] = [id, true];
    try {
      const stream = await openCamera(id);
      if (!isOpen) return release(stream);
      const [track] = stream.getVideoTracks();
      [video.muted, video.srcObject, shutter.hidden, cameraId] = [true, stream, false, track.getSettings().deviceId ?? id];
      track.addEventListener("ended", () => fail(t("The camera has stopped. Close this, and open it again.")));
    } catch (error) {
      fail(whyNoCamera(error));
    }
    flip.disabled = (await cameraIds()).length < 2;
  }

  async function switchCamera() {
    const ids = await cameraIds();
    await film(ids[(ids.indexOf(cameraId) + 1) % ids.length]);
  }

  async function shoot(frame) {
    if (!frame || !isOpen) return;
    await closeDialog();
    await onphoto(frame);
  }

  async function look(before) {
    const stream = video.srcObject;
    if (stream && isStarting()) say(t("Advice comes once scorecam has loaded. You can take the photo now."));
    const frame = stream && !isStarting() && !document.hidden && (await frameOf(video, canvas));
    if (!frame) return {};
    const [now, earlier] = await Promise.all([post("aim", { frame }), scored()]);
    if (stream !== video.srcObject) return {};
    if (isScored(now.pieces, earlier)) now.advice = "scored";
    overlay.setAttribute("viewBox", `0 0 ${canvas.width} ${canvas.height}`);
    outline.setAttribute("points", now.outline.map(([x, y]) => [x * canvas.width, y * canvas.height]).join(" "));
    outline.setAttribute("class", now.advice);
    say(words(now.advice));
    if (isSteady(before, now)) await shoot(frame);
    return now;
  }

  function unadvised(error) {
    if (!error.code) throw error;
    say(sentence(error.message));
    return {};
  }

  await openDialog(title, [
    text && h("small", {}, text),
    h("div", { class: "picture" }, video, overlay),
    advice,
    h("div", { class: "triggers" }, iconButton("gallery", choose.words, leavingFor(choose)), shutter, flip),
    button(t("Use the camera app"), leavingFor(take), { class: "plain" }),
  ], stop, "viewfinder");
  await film();
  for (let seen = {}; isOpen; seen = await look(seen).catch(unadvised)) {
    await new Promise((resolve) => setTimeout(resolve, PAUSE_MILLISECONDS));
  }
}
