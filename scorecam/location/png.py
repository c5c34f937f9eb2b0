"""Cleans the EXIF and text chunks of a PNG file, and whatever follows its end."""

import re
import zlib

from scorecam.location import embedded, exif, xmp
from scorecam.location.editing import changed, inflated

_PNG_CHUNK = re.compile(rb"IDAT|fdAT|iCCP|eXIf|[tzi][ET]Xt|IEND")
_PNG_TEXT = {
    b"tEXt": re.compile(rb"([^\0]*)\0"),
    b"zTXt": re.compile(rb"([^\0]*)\0(\0)"),
    b"iTXt": re.compile(rb"([^\0]*)\0(?:(\x01)|\0)\0[^\0]*\0[^\0]*\0"),
}
"""The keyword, whether the text is compressed, and whatever else comes before it."""
_PLACE_KEYWORD = re.compile(rb"(?:.*[: ])?%b" % xmp.PLACE)
_RAW_PROFILE = re.compile(rb"(\s*[^\n]*\n\s*\d+\n)([\s0-9a-fA-F]+)")
"""ImageMagick's form: a name, a length, and the metadata in hexadecimal."""


def cleaned(data: bytes) -> bytes:
    pieces, copied, at = [], 0, len(b"\x89PNG\r\n\x1a\n")
    while (chunk := _PNG_CHUNK.search(data, at)) and (kind := chunk[0]) != b"IEND":
        start = chunk.start() - 4
        end = chunk.end() + int.from_bytes(data[start : chunk.start()])
        at = end + 8 if end <= len(data) else chunk.end()
        content = data[chunk.end() : end] if kind == b"eXIf" or kind in _PNG_TEXT else b""
        new = _cleaned_text(kind, content) if kind in _PNG_TEXT else changed(content, exif.clean)
        if new != content:
            whole = len(new).to_bytes(4) + kind + new + zlib.crc32(kind + new).to_bytes(4)
            pieces += [data[copied:start], whole if new else b""]
            copied, at = end + 4, end + 8
    last = chunk.end() if chunk else max(copied, len(data))
    return b"".join([*pieces, data[copied:last], changed(data[last:], embedded.clean)])


def _cleaned_text(kind: bytes, content: bytes) -> bytes:
    """A text chunk's new content, which is empty if the whole chunk must be removed."""
    if not (head := _PNG_TEXT[kind].match(content)):
        return content
    if _PLACE_KEYWORD.fullmatch(head[1]):
        return b""
    is_compressed, rest = head.lastindex == 2, content[head.end() :]
    text = inflated(rest) if is_compressed else rest
    new = changed(text, _clean_profile)
    if raw := head[1].startswith(b"Raw profile type") and _RAW_PROFILE.match(text):
        digits = b"".join(raw[2].split()).decode()
        profile = bytes.fromhex(digits[: len(digits) // 2 * 2])
        if (cleaned := changed(profile, _clean_profile)) != profile:
            new = raw[1] + cleaned.hex("\n", -36).encode() + b"\n"
    return content if new == text else head[0] + (zlib.compress(new) if is_compressed else new)


def _clean_profile(view: memoryview) -> None:
    if bytes(view[:4]) == b"Exif" or exif.HEADER.match(view):
        exif.clean(view)
    elif exif.IPTC_DATASET.match(view):
        exif.clean_iptc(view)
    else:
        exif.clean_photoshop(view)
    embedded.clean(view)
