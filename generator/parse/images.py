"""Whether a picture is whole, and of a size that can be laid out."""

import base64
import io
import warnings

from generator import limits
from generator.parse.patterns import regex

DAMAGED = "it is damaged, or not the kind of file that its name says"
_DATA_IMAGE = regex(r"data:image/(?:png|gif|jpeg|webp);base64,([A-Za-z0-9+/=]+)")


def check_image(data: bytes) -> None:
    """Raises ValueError, with the reason."""
    from PIL import Image, ImageFile

    ImageFile.LOAD_TRUNCATED_IMAGES = False  # Importing WeasyPrint turns this on.
    too_big = ValueError(f"it has more than {limits.IMAGE_PIXELS:,} pixels")
    try:
        with warnings.catch_warnings(action="ignore"):
            image = Image.open(io.BytesIO(data), formats=["PNG", "JPEG", "GIF", "WEBP"])
            pixels = image.width * image.height
            if pixels <= limits.IMAGE_PIXELS:
                image.draft(None, (1, 1))  # A JPEG decodes quickest at its smallest.
                image.load()
    except Image.DecompressionBombError:
        raise too_big from None
    except Exception as error:  # Pillow does not say what a damaged file may raise.
        raise ValueError(DAMAGED) from error
    if pixels > limits.IMAGE_PIXELS:
        raise too_big


def check_data_image(address: str) -> None:
    match = _DATA_IMAGE.fullmatch(address)
    if not match:
        raise ValueError("it is not a PNG, JPEG, GIF or WebP picture")
    try:
        data = base64.b64decode(match[1], validate=True)
    except ValueError:
        raise ValueError(DAMAGED) from None
    check_image(data)
