"""Files of every accepted format that say where they were taken, and some that do not."""

import base64
import hashlib
import io
import struct
import zlib

import numpy as np
import pillow_heif
from PIL import ExifTags, Image, ImageCms, PngImagePlugin
from PIL.TiffImagePlugin import IFDRational

pillow_heif.register_heif_opener()

TOWN, TAKEN, SECONDS = b"Kleinkleckersdorf", "2026:05:02 19:30:00", 0x01C4F3A7
TRACES = [TOWN, SECONDS.to_bytes(4, "big"), SECONDS.to_bytes(4, "little"), b"48.8582", b"51.494N"]
PICTURE = Image.fromarray(np.random.default_rng(0).integers(0, 256, (48, 64, 3), np.uint8))
PROFILE = ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes()
ORDERS = {"little": "<", "big": ">"}


def exif(order="big", *, placed=True, maker_note=b"Maker " + TOWN):
    tags = Image.Exif()
    tags.endian = ORDERS[order]
    tags[ExifTags.Base.Orientation] = 6
    tags[ExifTags.IFD.Exif] = {ExifTags.Base.DateTimeOriginal: TAKEN}
    tags[ExifTags.IFD.GPSInfo] = {ExifTags.GPS.GPSVersionID: b"\2\3\0\0"}
    if placed:
        angle = (IFDRational(48), IFDRational(51), IFDRational(SECONDS, 10**6))
        tags[ExifTags.IFD.GPSInfo] |= {
            1: "N",
            2: angle,
            3: "E",
            4: angle,
            28: b"ASCII\0\0\0" + TOWN,
        }
        tags[ExifTags.IFD.Exif][ExifTags.Base.MakerNote] = maker_note
    return tags.tobytes()


def xmp(attributes="", elements=""):
    prefixes = ("exif", "photoshop", "iptc", "drone", "xmp", "note", "image")
    spaces = " ".join(f'xmlns:{prefix}="http://example.org/{prefix}/"' for prefix in prefixes)
    return (
        '<x:xmpmeta xmlns:x="adobe:ns:meta/">'
        '<rdf:RDF xmlns:rdf="http://www.w3.org/1999/02/22-rdf-syntax-ns#">'
        f'<rdf:Description {spaces} xmp:Label="kept" {attributes}>{elements}</rdf:Description>'
        "</rdf:RDF></x:xmpmeta>"
    ).encode()


_TOWN = TOWN.decode()
XMP = xmp(
    f"""exif:GPSLatitude="48,51.494N" drone:GpsLongtitude = '48.8582' photoshop:City="{_TOWN}" """,
    "<exif:GPSLongitude>48,51.494N</exif:GPSLongitude>"
    f'<iptc:LocationShown><rdf:Bag><rdf:li iptc:City="{_TOWN}"/>'
    f"<rdf:li><iptc:Sublocation>{_TOWN}</iptc:Sublocation><xmp:Nick>{_TOWN}</xmp:Nick></rdf:li>"
    f'</rdf:Bag></iptc:LocationShown><iptc:LocationCreated xmp:Nick="{_TOWN}"/>',
)
IPTC = b"".join(
    struct.pack(">BBBH", 0x1C, 2, number, len(value)) + value
    for number, value in [(5, b"kept"), (90, TOWN), (92, TOWN), (101, TOWN)]
)
PHOTOSHOP = b"8BIM\x04\x04\0\0" + struct.pack(">I", len(IPTC)) + IPTC


def saved(kind, picture=PICTURE, **options):
    picture.copy().save(file := io.BytesIO(), kind, **options)
    return file.getvalue()


def camera(kind, order="big", **options):
    return saved(kind, **{"exif": exif(order), "icc_profile": PROFILE} | options)


def with_segments(jpeg, marker, *contents):
    segments = (bytes([0xFF, marker]) + struct.pack(">H", len(c) + 2) + c for c in contents)
    return jpeg[:2] + b"".join(segments) + jpeg[2:]


def with_extended_xmp(packet, cut):
    """Its two segments are out of order, as the standard allows."""
    digest = hashlib.md5(packet).hexdigest().upper()
    head = (
        b"http://ns.adobe.com/xmp/extension/\0" + digest.encode() + struct.pack(">I", len(packet))
    )
    pieces = [head + struct.pack(">I", cut) + packet[cut:], head + bytes(4) + packet[:cut]]
    return with_segments(saved("JPEG", xmp=xmp(f'note:HasExtendedXMP="{digest}"')), 0xE1, *pieces)


def box(kind, *contents):
    return struct.pack(">I", 8 + sum(map(len, contents))) + kind + b"".join(contents)


def video(*metadata):
    movie = box(b"moov", box(b"mvhd", bytes(100)), *metadata)
    return box(b"ftyp", b"mp42\0\0\0\0isom") + box(b"mdat", b"frames") + movie


ANDROID = box(b"udta", box(b"\xa9xyz", b"\0\x12\x15\xc7+48.8582+002.2945/"))
APPLE = box(
    b"meta",
    box(b"keys", bytes(8), box(b"mdta", b"com.apple.quicktime.location.ISO6709")),
    box(b"ilst", box(b"\0\0\0\1", box(b"data", bytes(8), b"+48.8582+002.2945+035.000/"))),
)
THREE_GPP = box(b"trak", box(b"udta", box(b"loci", bytes(6), TOWN, bytes(16))))


def png(keyword, text, *, international=False, zipped=False):
    chunks = PngImagePlugin.PngInfo()
    chunks.add_text("Title", "kept")
    (chunks.add_itxt if international else chunks.add_text)(keyword, text, zip=zipped)
    return saved("PNG", pnginfo=chunks)


def raw_profile(name, data, **options):
    text = f"\n{name}\n{len(data):8}\n" + data.hex("\n", -36) + "\n"
    return png(f"Raw profile type {name}", text, **options)


def tiff(order, **options):
    """Pillow writes the byte order of the pixels."""
    (tags := Image.Exif()).load(exif())
    grey = np.asarray(PICTURE)[..., 0].astype(f"{ORDERS[order]}u2")
    picture = Image.frombytes("I;16B" if order == "big" else "I;16", PICTURE.size, grey.tobytes())
    return saved("TIFF", picture, exif=tags, icc_profile=PROFILE, **options)


def pdf(stream, filters="", metadata=b""):
    image = "/Subtype/Image/Width 64/Height 48/ColorSpace/DeviceRGB/BitsPerComponent 8"
    streams = [
        ("", b"64 0 0 48 0 0 cm /I Do"),
        (f"{image}/Filter[{filters}/DCTDecode]", stream),
        ("/Type/Metadata/Subtype/XML", metadata),
    ]
    objects = [
        b"<</Type/Catalog/Pages 2 0 R/Metadata 6 0 R>>",
        b"<</Type/Pages/Kids[3 0 R]/Count 1>>",
        b"<</Type/Page/Parent 2 0 R/MediaBox[0 0 64 48]/Contents 4 0 R"
        b"/Resources<</XObject<</I 5 0 R>>>>>>",
        *(b"<<%b/Length %d>>\nstream\n%b\nendstream" % (d.encode(), len(s), s) for d, s in streams),
    ]
    body, table = b"%PDF-1.4\n", b"xref\n0 7\n0000000000 65535 f \n"
    for number, content in enumerate(objects, 1):
        table += b"%010d 00000 n \n" % len(body)
        body += b"%d 0 obj\n%b\nendobj\n" % (number, content)
    return body + table + b"trailer<</Size 7/Root 1 0 R>>\nstartxref\n%d\n%%%%EOF\n" % len(body)


def ascii85(data):
    return base64.a85encode(data, wrapcol=72) + b"~>"


JPEG, PLAIN = camera("JPEG"), saved("JPEG")
CAMERAS = {
    f"{kind}, {order} end first": tiff(order) if kind == "TIFF" else camera(kind, order)
    for kind in ("JPEG", "PNG", "WEBP", "AVIF", "HEIF", "TIFF")
    for order in ORDERS
} | {"BigTIFF": tiff("little", big_tiff=True)}
WITH_XMP = {
    **{f"{kind} with XMP": saved(kind, xmp=XMP) for kind in ("JPEG", "WEBP", "AVIF", "HEIF")},
    "TIFF with XMP": saved("TIFF", tiffinfo={700: XMP}),
    "PNG with XMP": png("XML:com.adobe.xmp", XMP, international=True),
    "PNG with deflated XMP": png("XML:com.adobe.xmp", XMP, international=True, zipped=True),
}
_PORTRAIT = xmp(f'image:Data="{base64.b64encode(JPEG).decode()}"')
_MAGIC_TRAILER = b"\1" + bytes(range(255, -1, -1)) + b"\0"
PLACED = {
    **CAMERAS,
    **WITH_XMP,
    "EXIF in two segments": with_segments(PLAIN, 0xE1, exif()[:90], b"Exif\0\0" + exif()[90:]),
    "a thumbnail's own EXIF": saved("JPEG", exif=exif(placed=False) + JPEG),
    "extended XMP": with_extended_xmp(XMP, XMP.index(b"GPSLatitude") + 5),
    "a portrait's original": with_extended_xmp(_PORTRAIT, 2000),
    "IPTC": with_segments(PLAIN, 0xED, b"Photoshop 3.0\0" + PHOTOSHOP),
    "IPTC in two segments": with_segments(
        PLAIN, 0xED, *(b"Photoshop 3.0\0" + half for half in (PHOTOSHOP[:30], PHOTOSHOP[30:]))
    ),
    "a second picture": camera("MPO", save_all=True, append_images=[PICTURE.rotate(180)]),
    "an appended picture": PLAIN + camera("JPEG", "little"),
    "Android's motion photo": PLAIN + video(ANDROID),
    "Samsung's motion photo": PLAIN + b"MotionPhoto_Data" + video(THREE_GPP) + b"SEFT",
    "a HEIC motion photo": saved("HEIF") + box(b"mpvd", video(APPLE)),
    "a HEIC of two pages": camera("HEIF", save_all=True, append_images=[PICTURE.rotate(180)]),
    "a TIFF of two pages": tiff("little", save_all=True, append_images=[PICTURE]),
    "TIFF with IPTC": saved("TIFF", tiffinfo={33723: IPTC}),
    "TIFF from Photoshop": saved("TIFF", tiffinfo={34377: PHOTOSHOP}),
    "PNG with a keyword": png("exif:GPSLatitude", "48.8582"),
    "PNG with a deflated keyword": png("Location", _TOWN, zipped=True),
    "PNG with raw EXIF": raw_profile("exif", exif()),
    "PNG with deflated raw EXIF": raw_profile("APP1", exif("little"), zipped=True),
    "PNG with raw IPTC": raw_profile("iptc", IPTC),
    "PNG from Photoshop": raw_profile("8bim", PHOTOSHOP),
    "PNG with raw XMP": raw_profile("xmp", XMP),
    "PNG with a trailer": saved("PNG") + JPEG,
    "GIF with XMP": saved("GIF")[:-1] + b"!\xff\x0bXMP DataXMP" + XMP + _MAGIC_TRAILER + b";",
    "PDF": pdf(JPEG),
    "PDF with XMP": pdf(PLAIN, metadata=XMP),
    "PDF, deflated": pdf(zlib.compress(JPEG), "/FlateDecode"),
    "PDF, deflated at level 0": pdf(zlib.compress(JPEG, 0), "/FlateDecode"),
    "PDF in ASCII85": pdf(ascii85(JPEG), "/ASCII85Decode"),
    "PDF in both": pdf(ascii85(zlib.compress(JPEG, 9)), "/ASCII85Decode/FlateDecode"),
}

_HARMLESS = {
    "exif": exif(placed=False),
    "xmp": xmp('exif:GPSVersionID="2.3.0.0" photoshop:City=""', "<xmp:Nick>City</xmp:Nick>"),
}
UNPLACED = {
    **{k: saved(k, **_HARMLESS) for k in ("JPEG", "PNG", "WEBP", "AVIF", "HEIF", "GIF", "BMP")},
    "TIFF": saved("TIFF"),
    "PNG with raw EXIF": raw_profile("exif", exif(placed=False), zipped=True),
    "a motion photo": PLAIN + video(box(b"udta", box(b"\xa9nam", b"kept"))),
    "PDF": pdf(ascii85(zlib.compress(PLAIN)), "/ASCII85Decode/FlateDecode"),
    "a typed state": b"name: City\npass\n",
    "nothing": b"",
}
