"""Removes from a photo's file where it was taken, and leaves its pixels and other metadata alone.

Bytes are overwritten where they lie, so that every offset in the file stays valid. Only a PNG,
which has no offsets, may change its length. Metadata are found by their signatures where possible,
which reaches embedded pictures, and those behind a damaged part.
"""

import base64
import contextlib
import hashlib
import io
import itertools
import re
import zlib
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Literal, NamedTuple

from scorecam.core.formats import photo_format

_MOST_INFLATED = 200 * 10**6
"""Bytes. No photo is larger, so neither is anything that was compressed inside one."""


def without_location(data: bytes) -> bytes:
    """Also for a video or a sidecar. Any other file, and one without a location, stays as it is."""
    match photo_format(data):
        case "PNG":
            return _png(data)
        case "PDF":
            return _changed(data, _pdf)
        case "TIFF":
            return _changed(data, _tiff, _embedded)
        case "HEIC" | "AVIF":
            return _changed(data, _heif, _embedded)
        case "WebP":
            return _changed(data, _webp, _embedded)
        case "JPEG" | "GIF":
            return _changed(data, _embedded)
    if _VIDEO_OR_XMP.match(data):
        return _changed(data, _embedded)
    return _changed(data, _takeout) if data.startswith(b"{") else data


def without_embedded_locations(data: bytes) -> bytes:
    """For the remains of a file that held JPEGs. Any checksums in it will no longer hold."""
    return _changed(data, _embedded)


def _changed(data: bytes, *changes: Callable[[memoryview], None]) -> bytes:
    view = memoryview(bytearray(data))
    for change in changes:
        change(view)
    return bytes(view)


def _blank(view: memoryview, filler: bytes = b"\0") -> None:
    view[:] = filler * len(view)


def _as_one(pieces: Sequence[memoryview], change: Callable[[memoryview], None]) -> None:
    """For metadata that are stored in several pieces."""
    whole = io.BytesIO(_changed(b"".join(pieces), change))
    for piece in pieces:
        whole.readinto(piece)


def _embedded(view: memoryview) -> None:
    """Every JPEG, XMP packet and video in it, such as a second picture or a motion photo's clip."""
    _jpeg(view)
    _xmp(view)
    for movie in re.finditer(rb"moov....mvhd", view, re.DOTALL):
        size = int.from_bytes(view[movie.start() - 4 : movie.start()])
        _video(view[movie.start() + 4 : movie.start() - 4 + size])


# EXIF, and TIFF, whose structure it has

_TIFF = re.compile(rb"II[*+]\0|MM\0[*+]")
_PAGE_HEADER = re.compile(rb"II\*\0\x08\0\0\0|MM\0\*\0\0\0\x08")
_BIG_TIFF = 43
_BYTES_OF_TYPE = dict(enumerate((1, 1, 2, 4, 8, 1, 1, 2, 4, 8, 4, 8, 4, 0, 0, 8, 8, 8), 1))
_SUB_IFDS, _IPTC, _PHOTOSHOP, _EXIF_IFD, _GPS_IFD = 330, 33723, 34377, 34665, 34853
_MAKER_NOTE = 37500
_PIXELS = ((273, 279), (324, 325))
"""The tags with the offsets and the lengths of strips, and of tiles."""
_GPS_PLACES = {2, 4, 6, 20, 22, 28}
"""Latitude, longitude and altitude, those of the subject, and the area's name."""
_LAST_GPS_TAG = 31
_LONGEST_GPS = 512
"""Bytes of one value. A greater length is damage."""
_MOST_DIRECTORIES, _MOST_ENTRIES = 2000, 500
"""Far more than a scan has, or one of its directories. Greater counts are damage."""


class _Entry(NamedTuple):
    """`own` is where the entry lies, and `value` where its value does, of `size` bytes each."""

    tag: int
    size: int
    own: slice
    value: slice


class _Tiff:
    def __init__(self, view: memoryview) -> None:
        self.view = view
        self._order: Literal["little", "big"] = "little" if bytes(view[:2]) == b"II" else "big"
        is_big = self._number(2, 2) == _BIG_TIFF
        self._offset_bytes, self.count_bytes = (8, 8) if is_big else (4, 2)
        self._entry_bytes = 4 + 2 * self._offset_bytes
        self.directories = self._directories()

    def _number(self, at: int, size: int) -> int:
        return int.from_bytes(self.view[at : at + size], self._order)

    def numbers(self, entry: _Entry) -> list[int]:
        starts = range(len(self.view))[entry.value][:: entry.size]
        return [self._number(start, entry.size) for start in starts]

    def entries(self, directory: int) -> Iterator[_Entry]:
        first, word = directory + self.count_bytes, self._offset_bytes
        count = min(self._number(directory, self.count_bytes), _MOST_ENTRIES)
        for at in range(first, len(self.view), self._entry_bytes)[:count]:
            if size := _BYTES_OF_TYPE.get(self._number(at + 2, 2)):
                length, field = size * self._number(at + 4, word), at + 4 + word
                start = field if length <= word else self._number(field, word)
                own, value = slice(at, at + self._entry_bytes), slice(start, start + length)
                yield _Entry(self._number(at, 2), size, own, value)

    def _directories(self) -> list[dict[int, _Entry]]:
        """Those of all pages and thumbnails, and those below them, except the GPS directories."""
        word = self._offset_bytes
        waiting, found = [self._number(word, word)], dict[int, dict[int, _Entry]]()
        while waiting and len(found) < _MOST_DIRECTORIES:
            if (at := waiting.pop()) and at not in found:
                own = found[at] = {entry.tag: entry for entry in self.entries(at)}
                length = self._entry_bytes * self._number(at, self.count_bytes)
                waiting.append(self._number(at + self.count_bytes + length, word))
                for tag in own.keys() & {_SUB_IFDS, _EXIF_IFD}:
                    waiting += self.numbers(own[tag])[:_MOST_DIRECTORIES]
        return list(found.values())

    def _structure(self) -> Iterator[slice]:
        yield slice(0, 2 * self._offset_bytes)
        for own in self.directories:
            yield from (entry.own for entry in own.values())
            for starts, lengths in _PIXELS:
                if starts in own and lengths in own:
                    strips = zip(*map(self.numbers, (own[starts], own[lengths])), strict=False)
                    yield from (slice(start, start + length) for start, length in strips)

    @contextlib.contextmanager
    def guarded(self) -> Iterator[None]:
        """Puts the header, the directories and the pixels back. A damaged entry points anywhere."""
        original, spans = memoryview(bytes(self.view)), list(self._structure())
        yield
        for span in spans:
            self.view[span] = original[span]


def _tiff(view: memoryview) -> None:
    """Pillow gives each further page a header, and counts the offset of its position from there."""
    _exif(view)
    with _Tiff(view).guarded():
        for header in itertools.islice(_PAGE_HEADER.finditer(view, 1), _MOST_DIRECTORIES):
            _exif(view[header.start() :])


def _exif(view: memoryview, *, nested: bool = False) -> None:
    """A few bytes may come before the TIFF header. `nested` is one within Photoshop's data."""
    if not (header := _TIFF.search(view)):
        return
    tiff = _Tiff(view := view[header.start() :])
    entries = [entry for own in tiff.directories for entry in own.values()]
    pointers = (tiff.numbers(entry)[:1] for entry in entries if entry.tag == _GPS_IFD)
    positions = [span for pointer in pointers for at in pointer for span in _position(tiff, at)]
    if not (positions or any(entry.tag in (_IPTC, _PHOTOSHOP) for entry in entries)):
        return
    with tiff.guarded():
        for span in positions:
            _blank(view[span])
        for entry in entries:
            if entry.tag == _IPTC:
                _iptc(view[entry.value])
            elif entry.tag == _PHOTOSHOP and not nested:
                _photoshop(view[entry.value])
            elif entry.tag == _MAKER_NOTE and positions and entry.value.stop <= len(view):
                _maker_note(view[entry.value])


def _maker_note(view: memoryview) -> None:
    """Cameras repeat the position there, or name the town. Apple's has only settings, as of HDR."""
    if bytes(view[:5]) != b"Apple":
        _blank(view)


def _position(tiff: _Tiff, directory: int) -> list[slice]:
    """All of a GPS directory, unless it is the blank form that some cameras always write."""
    entries = [entry for entry in tiff.entries(directory) if entry.tag <= _LAST_GPS_TAG]
    values = [(e.tag, e.value) for e in entries if e.value.stop - e.value.start <= _LONGEST_GPS]
    if not any(tag in _GPS_PLACES and any(tiff.view[value]) for tag, value in values):
        return []
    count = slice(directory, directory + tiff.count_bytes)
    return [count, *(entry.own for entry in entries), *(value for _, value in values)]


# IPTC

_DATASET = re.compile(rb"\x1c(..)(..)", re.DOTALL)
_IPTC_PLACES = {bytes([2, number]) for number in (26, 27, 90, 92, 95, 100, 101)}
"""The location's code and name, the city, its quarter, the state, the country's code and name."""
_RESOURCE = re.compile(rb"8BIM(..)(.)", re.DOTALL)
_IPTC_RESOURCE, _EXIF_RESOURCE = b"\x04\x04", b"\x04\x22"


def _iptc(view: memoryview) -> None:
    end = 0
    while dataset := _DATASET.search(view, end):
        end = dataset.end() + int.from_bytes(dataset[2])
        if dataset[1] in _IPTC_PLACES:
            _blank(view[dataset.end() : end], b" ")


def _photoshop(view: memoryview) -> None:
    end = 0
    while resource := _RESOURCE.search(view, end):
        start = resource.end() + (resource[2][0] | 1) + 4  # after a padded name and the length
        end = start + int.from_bytes(view[start - 4 : start])
        if resource[1] == _IPTC_RESOURCE:
            _iptc(view[start:end])
        elif resource[1] == _EXIF_RESOURCE:
            _exif(view[start:end], nested=True)


# XMP, and the sidecars of Google Takeout

_PLACE = (
    rb"(?i:(?!GPSVersionID|GPSTimeStamp)GPS\w*|Latitude|Longitude|AbsoluteAltitude|City|State"
    rb"|ProvinceState|Country(?:Code|Name)?|(?:Sub|Shot)?Location(?:Created|Shown|Name)?)"
)
_PACKET = re.compile(rb"<\w+:RDF\b[^\0\xff]*")
_ATTRIBUTE = re.compile(rb"""\s[\w.-]+:%b\s*=\s*(?:"[^"<]+"?|'[^'<]+'?)""" % _PLACE)
_TAG = re.compile(rb"<(/?)([\w.-]+:%b)(?=[\s/>])[^<>]*>" % _PLACE)
_PLAIN_VALUE = re.compile(rb"[\w ,.+-]{0,40}")
_BASE64_JPEG = re.compile(rb"""(?<=["'>])/9j/[\w+/=\s&#;]+""")
_VIDEO_OR_XMP = re.compile(rb"(?s)....(ftyp|moov|mdat|wide)|\W*<(\?xpacket|\?xml|x:xmpmeta)")
_JSON_POSITION = re.compile(rb'"(?:latitude|longitude|altitude)"\s*:\s*(-?[0.]*[1-9][\d.eE+-]*)')


def _xmp(view: memoryview) -> None:
    """Properties become spaces. They are known by their names, whatever their namespace."""
    for found in _PACKET.finditer(view):
        packet = view[found.start() : found.end()]
        for span in [*_elements(packet), *(match.span() for match in _ATTRIBUTE.finditer(packet))]:
            _blank(packet[slice(*span)], b" ")
        for picture in _BASE64_JPEG.finditer(packet):  # such as the original of a portrait
            with contextlib.suppress(ValueError):
                data = base64.b64decode(picture[0].replace(b"&#xA;", b"") + b"==")
                if _changed(data, _jpeg) != data:
                    _blank(packet[picture.start() : picture.end()], b" ")


def _elements(packet: memoryview) -> Iterator[tuple[int, int]]:
    """Each one with all that it holds. Of one that never ends, only its first words."""
    opened: dict[bytes, int] = {}
    for tag in _TAG.finditer(packet):
        if tag[1] or tag[0].endswith(b"/>"):
            yield opened.pop(tag[2], tag.start()), tag.end()
        elif value := _PLAIN_VALUE.match(packet, tag.end()):
            opened.setdefault(tag[2], tag.start())
            yield tag.start(), value.end()


def _takeout(view: memoryview) -> None:
    for number in _JSON_POSITION.finditer(view):
        view[number.start(1) : number.end(1)] = b"0".ljust(len(number[1]))


# JPEG

_SEGMENT = re.compile(
    rb"\xff[\xe1\xed](..)(?:(?P<exif>Exif\0.)|(?P<photoshop>Photoshop 3\.0\0)"
    rb"|http://ns\.adobe\.com/xmp/extension/\0(?P<digest>[0-9A-F]{32})....(?P<offset>....))",
    re.DOTALL,
)
_MOST_SEGMENTS = 2000
"""They hold over 100 MB. The limit bounds the memory for segments that overlap."""


def _jpeg(view: memoryview) -> None:
    """What is too long for one segment goes on in others."""
    exifs, resources = list[list[memoryview]](), list[memoryview]()
    extensions: dict[bytes, list[tuple[bytes, memoryview]]] = {}
    for segment in itertools.islice(_SEGMENT.finditer(view), _MOST_SEGMENTS):
        content = view[segment.end() : segment.start(1) + int.from_bytes(segment[1])]
        if segment["digest"]:
            extensions.setdefault(segment["digest"], []).append((segment["offset"], content))
        elif segment["photoshop"]:
            resources.append(content)
        elif exifs and not _TIFF.match(content):
            exifs[-1].append(content)
        else:
            exifs.append([content])
    for pieces in exifs:  # a thumbnail's lie within those of its photo, and so come later
        _as_one(pieces, _exif)
    _as_one(resources, _photoshop)
    for digest, parts in extensions.items():
        _extended_xmp(view, digest, [part for _, part in sorted(parts, key=lambda one: one[0])])


def _extended_xmp(view: memoryview, digest: bytes, pieces: Sequence[memoryview]) -> None:
    """Its segments and the main packet name it by its MD5."""
    before = b"".join(pieces)
    _as_one(pieces, _xmp)
    if (after := b"".join(pieces)) != before:
        new = hashlib.md5(after, usedforsecurity=False).hexdigest().upper().encode()
        view[:] = bytes(view).replace(digest, new)


# HEIC, AVIF and videos, which consist of boxes

_VIDEO_CONTAINERS, _VIDEO_PLACES = (b"trak", b"udta"), (b"\xa9xyz", b"loci")
_IN_VIDEO_METADATA = re.compile(rb"\xa9xyz|location")
_METADATA_ITEM = re.compile(rb"infe(?:\x02...(..)|\x03...(....))..(Exif|mime)", re.DOTALL)
_EXIF_ITEM = re.compile(rb"(?:Exif\0\0|\0\0\0\0)(?:II\*\0|MM\0\*)")


class _Box(NamedTuple):
    kind: memoryview
    content: memoryview


def _boxes(view: memoryview) -> Iterator[_Box]:
    while len(view) >= 8:
        size, header = int.from_bytes(view[:4]) or len(view), 8
        if size == 1:
            size, header = int.from_bytes(view[8:16]), 16
        yield _Box(view[4:8], view[header:size])
        view = view[max(size, header) :]


def _video(movie: memoryview) -> None:
    waiting = list(_boxes(movie))
    while waiting:
        kind, content = waiting.pop()
        if (name := bytes(kind)) in _VIDEO_CONTAINERS:
            waiting += _boxes(content)
        elif name in _VIDEO_PLACES or (name == b"meta" and _IN_VIDEO_METADATA.search(content)):
            kind[:] = b"free"
            _blank(content)


def _heif(view: memoryview) -> None:
    try:
        items = list(_metadata_items(view))
    except (KeyError, EOFError):  # so its pixels are lost, and there is no need for bounds
        items = [(b"Exif", [view[item.start() :]]) for item in _EXIF_ITEM.finditer(view)]
    for kind, extents in items:
        _as_one(extents, _exif if kind == b"Exif" else _stream)


def _metadata_items(view: memoryview) -> Iterator[tuple[bytes, list[memoryview]]]:
    meta = {bytes(kind): content for kind, content in _boxes(view)}[b"meta"]
    boxes = {bytes(kind): content for kind, content in _boxes(meta[4:])}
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


# WebP and PNG, which consist of chunks

_WEBP_EXIF = re.compile(rb"EXIF(....)(?=(?:Exif\0\0)?(?:II\*\0|MM\0\*))", re.DOTALL)
_PNG_CHUNK = re.compile(rb"IDAT|fdAT|iCCP|eXIf|[tzi][ET]Xt|IEND")
_PNG_TEXT = {
    b"tEXt": re.compile(rb"([^\0]*)\0"),
    b"zTXt": re.compile(rb"([^\0]*)\0(\0)"),
    b"iTXt": re.compile(rb"([^\0]*)\0(?:(\x01)|\0)\0[^\0]*\0[^\0]*\0"),
}
"""The keyword, whether the text is compressed, and whatever else comes before it."""
_PLACE_KEYWORD = re.compile(rb"(?:.*[: ])?%b" % _PLACE)
_RAW_PROFILE = re.compile(rb"(\s*[^\n]*\n\s*\d+\n)([\s0-9a-fA-F]+)")
"""ImageMagick's form: a name, a length, and the metadata in hexadecimal."""


def _webp(view: memoryview) -> None:
    for chunk in _WEBP_EXIF.finditer(view):
        _exif(view[chunk.end() :][: int.from_bytes(chunk[1], "little")])


def _png(data: bytes) -> bytes:
    pieces, copied, at = [], 0, len(b"\x89PNG\r\n\x1a\n")
    while (chunk := _PNG_CHUNK.search(data, at)) and (kind := chunk[0]) != b"IEND":
        start = chunk.start() - 4
        end = chunk.end() + int.from_bytes(data[start : chunk.start()])
        at = end + 8 if end <= len(data) else chunk.end()
        content = data[chunk.end() : end] if kind == b"eXIf" or kind in _PNG_TEXT else b""
        new = _png_text(kind, content) if kind in _PNG_TEXT else _changed(content, _exif)
        if new != content:
            whole = len(new).to_bytes(4) + kind + new + zlib.crc32(kind + new).to_bytes(4)
            pieces += [data[copied:start], whole if new else b""]
            copied, at = end + 4, end + 8
    last = chunk.end() if chunk else max(copied, len(data))
    return b"".join([*pieces, data[copied:last], _changed(data[last:], _embedded)])


def _png_text(kind: bytes, content: bytes) -> bytes:
    """Empty if the chunk is to go."""
    if not (head := _PNG_TEXT[kind].match(content)):
        return content
    if _PLACE_KEYWORD.fullmatch(head[1]):
        return b""
    is_compressed, rest = head.lastindex == 2, content[head.end() :]
    text = _inflated(rest) if is_compressed else rest
    new = _changed(text, _profile)
    if raw := head[1].startswith(b"Raw profile type") and _RAW_PROFILE.match(text):
        digits = b"".join(raw[2].split()).decode()
        profile = bytes.fromhex(digits[: len(digits) // 2 * 2])
        if (cleaned := _changed(profile, _profile)) != profile:
            new = raw[1] + cleaned.hex("\n", -36).encode() + b"\n"
    return content if new == text else head[0] + (zlib.compress(new) if is_compressed else new)


def _profile(view: memoryview) -> None:
    if bytes(view[:4]) == b"Exif" or _TIFF.match(view):
        _exif(view)
    elif _DATASET.match(view):
        _iptc(view)
    else:
        _photoshop(view)
    _embedded(view)


# PDF

_STREAM = re.compile(rb">>\s*stream\r?\n?(.*?)(?:endstream|\Z)", re.DOTALL)
_ASCII85 = re.compile(rb"[!-uz\s]++(?=~>)")
_PICTURE_OR_XMP = re.compile(rb"\xff\xd8\xff|\W*<(\?xpacket|\?xml|x:xmpmeta|rdf:RDF)")
_SNIFFED_BYTES = 64


def _pdf(view: memoryview) -> None:
    for stream in _STREAM.finditer(view):
        _stream(view[stream.start(1) : stream.end(1)])


def _stream(view: memoryview) -> None:
    """A JPEG or XMP, which may be deflated, and then in ASCII85."""
    if _PICTURE_OR_XMP.match(view):
        _embedded(view)
    elif letters := _ASCII85.match(view):
        with contextlib.suppress(ValueError):
            data = base64.a85decode(letters[0])
            if (new := _changed(data, _stream)) != data:
                _fit(view[: letters.end()], [base64.a85encode(new)])
    elif _PICTURE_OR_XMP.match(_inflated(view, _SNIFFED_BYTES)):
        data = _inflated(view)
        if (new := _changed(data, _embedded)) != data:
            _fit(view[: len(bytes(view).rstrip(b"\r\n"))], _deflations(new))


def _fit(view: memoryview, candidates: Iterable[bytes]) -> None:
    """Writes the first that is short enough. Blanking shortens data, so one nearly always is."""
    if fitting := next((data for data in candidates if len(data) <= len(view)), None):
        view[:] = fitting.ljust(len(view))


def _deflations(data: bytes) -> Iterator[bytes]:
    """Which setting packs a JPEG best is a matter of luck."""
    for level, memory in itertools.product((9, 6, 1), (8, 9, 7, 6, 5)):
        packer = zlib.compressobj(level, memLevel=memory)
        yield packer.compress(data) + packer.flush()


def _inflated(data: bytes | memoryview, most: int = _MOST_INFLATED) -> bytes:
    """Up to the very byte where it is damaged."""
    with contextlib.suppress(zlib.error):
        return zlib.decompressobj().decompress(data, most)
    inflater, found = zlib.decompressobj(), bytearray()
    with contextlib.suppress(zlib.error):
        for at in range(len(data)):
            found += inflater.decompress(data[at : at + 1])
    return bytes(found)
