"""The words on a PDF's pages with their places, and the pages of a PDF or a photo as pictures."""

import io
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from typing import NamedTuple

import pypdfium2
from PIL import Image, ImageOps

from connectors.cells import MOST_BYTES, Unreadable

MOST_PAGES = 50
_MOST_PIXELS = 60_000_000
_LONGEST_SIDE = 1560
_SAME_LINE_POINTS = 3
_PHOTO_TYPES = {b"\x89PNG": "image/png", b"\xff\xd8\xff": "image/jpeg", b"GIF8": "image/gif"}
_DAMAGED = "The file is damaged, or was cut short. Download or scan it again."
# PDFium may be used by one thread at a time.
_PDFIUM = threading.Lock()


class Word(NamedTuple):
    """`left` and `right` are in points from the page's left edge."""

    text: str
    left: float
    right: float


def media_type(content: bytes) -> str | None:
    """None unless it is a PDF or a picture."""
    if b"%PDF-" in content[:1024]:
        return "application/pdf"
    return next((name for start, name in _PHOTO_TYPES.items() if content.startswith(start)), None)


def count_pages(content: bytes) -> int:
    """Refuses what is too large, locked or damaged, before any slow work."""
    if len(content) > MOST_BYTES:
        raise Unreadable(f"The file is over {MOST_BYTES // 1_000_000} MB. Scan it at a lower resolution, or split it.")
    if media_type(content) != "application/pdf":
        with _photo(content):
            return 1
    with _opened(content) as document:
        if len(document) > MOST_PAGES:
            raise Unreadable(
                f"The PDF has {len(document):,} pages, and the limit is {MOST_PAGES}. "
                "Split it, or for a statement download OFX or CSV."
            )
        return len(document)


def read_lines(content: bytes) -> list[list[list[Word]]]:
    """Each page's lines, from the top. A scanned page has none."""
    # Slow to load, and seldom needed.
    import pdfplumber
    from pdfplumber.utils.clustering import cluster_objects

    count_pages(content)
    if media_type(content) != "application/pdf":
        return [[]]
    pages = []
    try:
        with pdfplumber.open(io.BytesIO(content)) as document:
            for page in document.pages:
                words = [word for word in page.extract_words(x_tolerance_ratio=0.15) if word["upright"]]
                lines = cluster_objects(words, "bottom", _SAME_LINE_POINTS)
                placed = [[Word(one["text"], one["x0"], one["x1"]) for one in line] for line in lines]
                pages.append([sorted(line, key=lambda word: word.left) for line in placed])
                page.close()
    except Exception as fault:  # A damaged PDF surfaces as any error of the parser.
        raise Unreadable(_DAMAGED) from fault
    return pages


def picture(content: bytes, page: int) -> bytes:
    """A page, counted from zero, as a JPEG that a model or a browser can take."""
    if media_type(content) == "application/pdf":
        with _opened(content) as document:
            drawn = document[page].render(scale=_LONGEST_SIDE / max(document[page].get_size()))
            image = drawn.to_pil().convert("RGB")
            drawn.close()
    else:
        with _photo(content) as photo:
            upright = ImageOps.exif_transpose(photo).convert("RGBA")
        image = Image.alpha_composite(Image.new("RGBA", upright.size, "white"), upright).convert("RGB")
        image.thumbnail((_LONGEST_SIDE, _LONGEST_SIDE))
    saved = io.BytesIO()
    image.save(saved, "JPEG", quality=85)
    return saved.getvalue()


@contextmanager
def _opened(content: bytes) -> Iterator[pypdfium2.PdfDocument]:
    try:
        with _PDFIUM, pypdfium2.PdfDocument(content) as document:
            yield document
    except pypdfium2.PdfiumError as fault:
        if fault.err_code == pypdfium2.raw.FPDF_ERR_PASSWORD:
            raise Unreadable("The PDF is encrypted. Open it with its password, and save a copy without one.") from None
        raise Unreadable(_DAMAGED) from None


@contextmanager
def _photo(content: bytes) -> Iterator[Image.Image]:
    too_large = Unreadable(f"The picture has over {_MOST_PIXELS // 1_000_000} megapixels. Send a smaller one.")
    try:
        with Image.open(io.BytesIO(content), formats=("PNG", "JPEG", "GIF")) as photo:
            if photo.width * photo.height > _MOST_PIXELS:
                raise too_large
            yield photo
    except Image.DecompressionBombError:
        raise too_large from None
    except (OSError, SyntaxError, ValueError):
        raise Unreadable(_DAMAGED) from None
