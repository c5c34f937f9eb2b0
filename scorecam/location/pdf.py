"""Cleans the JPEGs and XMP packets in a PDF's streams, which may be compressed."""

import base64
import contextlib
import itertools
import re
import zlib
from collections.abc import Iterable, Iterator

from scorecam.location import embedded
from scorecam.location.editing import changed, inflated

_STREAM = re.compile(rb">>\s*stream\r?\n?(.*?)(?:endstream|\Z)", re.DOTALL)
_ASCII85 = re.compile(rb"[!-uz\s]++(?=~>)")
_PICTURE_OR_XMP = re.compile(rb"\xff\xd8\xff|\W*<(\?xpacket|\?xml|x:xmpmeta|rdf:RDF)")
_SNIFFED_BYTES = 64


def clean(view: memoryview) -> None:
    for stream in _STREAM.finditer(view):
        clean_stream(view[stream.start(1) : stream.end(1)])


def clean_stream(view: memoryview) -> None:
    """A JPEG or XMP, which may be deflated, and then in ASCII85."""
    if _PICTURE_OR_XMP.match(view):
        embedded.clean(view)
    elif letters := _ASCII85.match(view):
        with contextlib.suppress(ValueError):
            data = base64.a85decode(letters[0])
            if (new := changed(data, clean_stream)) != data:
                _write_first_that_fits(view[: letters.end()], [base64.a85encode(new)])
    elif _PICTURE_OR_XMP.match(inflated(view, _SNIFFED_BYTES)):
        data = inflated(view)
        if (new := changed(data, embedded.clean)) != data:
            _write_first_that_fits(view[: len(bytes(view).rstrip(b"\r\n"))], _deflations(new))


def _write_first_that_fits(view: memoryview, candidates: Iterable[bytes]) -> None:
    """Blanked data compress better than the original, so nearly always one candidate fits."""
    if fitting := next((data for data in candidates if len(data) <= len(view)), None):
        view[:] = fitting.ljust(len(view))


def _deflations(data: bytes) -> Iterator[bytes]:
    """Which setting packs a JPEG best is a matter of luck."""
    for level, memory in itertools.product((9, 6, 1), (8, 9, 7, 6, 5)):
        packer = zlib.compressobj(level, memLevel=memory)
        yield packer.compress(data) + packer.flush()
