// Opens the phone's cameras for a live picture, and takes frames from it.
import { t } from "./words.js";

const SIZE = { width: { ideal: 2560 }, height: { ideal: 1920 } };
const QUALITY = 0.92;

export function whyNoCamera({ name }) {
  if (name === "NotAllowedError") return t("The camera is not allowed for this page. Allow it in the browser's settings, or use the camera app.");
  return t("No camera can be opened here. Use the camera app, or choose a photo.");
}

export const release = (stream) => stream?.getTracks().forEach((track) => track.stop());

/** Without an id, it opens the camera at the back. */
export const openCamera = (id) => navigator.mediaDevices.getUserMedia({ video: { ...SIZE, ...(id ? { deviceId: { exact: id } } : { facingMode: "environment" }) } });

/** The ids of all cameras. A browser lists them only once one has been allowed. */
export async function cameraIds() {
  const devices = await navigator.mediaDevices.enumerateDevices().catch(() => []);
  return devices.filter(({ kind, deviceId }) => kind === "videoinput" && deviceId).map(({ deviceId }) => deviceId);
}

/** Null until the camera has a picture. */
export async function frameOf(video, canvas) {
  if (video.readyState < video.HAVE_CURRENT_DATA) return null;
  Object.assign(canvas, { width: video.videoWidth, height: video.videoHeight }).getContext("2d").drawImage(video, 0, 0);
  return new Promise((resolve) => canvas.toBlob(resolve, "image/jpeg", QUALITY));
}
