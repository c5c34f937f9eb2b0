"""Opens a file that must hold exactly one picture, such as a pad or a hand of cards."""

from scorecam.core.results import RefusalError
from scorecam.core.words import say
from scorecam.vision.geometry import Pixels
from scorecam.vision.photo import Photo, PhotoFile


def check_single(file: PhotoFile, purpose: str) -> None:
    if len(file.pages) > 1:
        message = say(
            "the file has {count} pages, but {purpose} takes one; save it alone",
            count=len(file.pages),
            purpose=purpose,
        )
        raise RefusalError("too-many-pages", message)


def only_photo(source: PhotoFile | bytes | Pixels, purpose: str) -> Photo:
    if not isinstance(source, PhotoFile | bytes):
        return Photo(source)
    file = PhotoFile(source) if isinstance(source, bytes) else source
    check_single(file, purpose)
    return file.photo(None)
