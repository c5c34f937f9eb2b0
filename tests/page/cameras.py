"""Stand-ins for a phone's camera."""

import base64
import io

from PIL import Image

HELD_BY_THE_TEST = """
const canvas = document.createElement("canvas");
window.aimAt = async (jpeg) => {
    const bytes = Uint8Array.from(atob(jpeg), (letter) => letter.charCodeAt(0));
    const picture = await createImageBitmap(new Blob([bytes]));
    Object.assign(canvas, { width: picture.width, height: picture.height });
    clearInterval(window.filming);
    window.filming = setInterval(() => canvas.getContext("2d").drawImage(picture, 0, 0), 100);
};
window.opened = [];
const cameras = ["back", "front"].map((deviceId) => ({ kind: "videoinput", deviceId }));
navigator.mediaDevices.enumerateDevices = async () => cameras;
navigator.mediaDevices.getUserMedia = async ({ video }) => {
    if (window.stream?.active) throw new DOMException("one camera at a time", "NotReadableError");
    const deviceId = video.deviceId?.exact ?? "back";
    opened.push(deviceId);
    window.stream = canvas.captureStream();
    stream.getVideoTracks()[0].getSettings = () => ({ deviceId });
    return stream;
};
"""


def aim_at(page, image):
    """With `HELD_BY_THE_TEST`."""
    image.save(jpeg := io.BytesIO(), "JPEG", quality=90)
    page.evaluate("(jpeg) => aimAt(jpeg)", base64.b64encode(jpeg.getvalue()).decode())


def fake_camera(photo, folder):
    """The flags for a Chromium whose own camera shows this."""
    with Image.open(photo) as image:
        image.save(film := folder / "film.mjpeg", "JPEG", quality=92)
    return [
        "--use-fake-device-for-media-stream",
        "--use-fake-ui-for-media-stream",
        f"--use-file-for-fake-video-capture={film}",
    ]


def from_afar(image):
    """The table goes on in the colour of the picture's corner."""
    table = Image.new("RGB", (5 * image.width // 2, 5 * image.height // 2), image.getpixel((3, 3)))
    table.paste(image, (image.width // 2, image.height // 2))
    return table
