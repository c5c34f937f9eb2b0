"""Cleans the JPEGs, XMP packets and videos that lie anywhere within a file."""

import re

from scorecam.location import jpeg, video, xmp


def clean(view: memoryview) -> None:
    """This also reaches a photo's second picture, and a motion photo's clip."""
    jpeg.clean(view)
    xmp.clean(view, jpeg.clean)
    for movie in re.finditer(rb"moov....mvhd", view, re.DOTALL):
        size = int.from_bytes(view[movie.start() - 4 : movie.start()])
        video.clean(view[movie.start() + 4 : movie.start() - 4 + size])
