"""Cleans HEIC and AVIF files. They consist of boxes, as a video does."""

import io
import re
from collections.abc import Iterator

from scorecam.location import exif, pdf, video
from scorecam.location.editing import change_joined

_METADATA_ITEM = re.compile(rb"infe(?:\x02...(..)|\x03...(....))..(Exif|mime)", re.DOTALL)
_EXIF_ITEM = re.compile(rb"(?:Exif\0\0|\0\0\0\0)(?:II\*\0|MM\0\*)")


def clean(view: memoryview) -> None:
    try:
        items = list(_metadata_items(view))
    except (KeyError, EOFError):  # the pixels are lost anyway, so search the whole file
        items = [(b"Exif", [view[item.start() :]]) for item in _EXIF_ITEM.finditer(view)]
    for kind, extents in items:
        change_joined(extents, exif.clean if kind == b"Exif" else pdf.clean_stream)


def _metadata_items(view: memoryview) -> Iterator[tuple[bytes, list[memoryview]]]:
    meta = {bytes(kind): content for kind, content in video.boxes(view)}[b"meta"]
    boxes = {bytes(kind): content for kind, content in video.boxes(meta[4:])}
    kinds = {int.from_bytes(m[1] or m[2]): m[3] for m in _METADATA_ITEM.finditer(boxes[b"iinf"])}
    for item, is_inside, extents in _item_locations(boxes[b"iloc"]):
        if item in kinds:
            source = boxes[b"idat"] if is_inside else view
            yield kinds.pop(item), [source[start:][: length or None] for start, length in extents]


def _item_locations(iloc: memoryview) -> Iterator[tuple[int, bool, list[tuple[int, int]]]]:
    """Each item, whether it lies in `idat`, and its extents' offsets and lengths."""
    file = io.BytesIO(iloc)

    def number(size: int) -> int:
        if len(field := file.read(size)) < size:
            raise EOFError
        return int.from_bytes(field)

    version, _flags = number(1), number(3)
    (offset_size, length_size), (base_size, index_size) = (divmod(number(1), 16) for _ in range(2))
    id_size = 4 if version >= 2 else 2
    for _ in range(number(id_size)):
        item, method, _file = number(id_size), number(2 if version else 0), number(2)
        base, count, extents = number(base_size), number(2), []
        for _ in range(count if offset_size or length_size else 1):
            number(index_size if version else 0)
            extents.append((base + number(offset_size), number(length_size)))
        yield item, method == 1, extents
