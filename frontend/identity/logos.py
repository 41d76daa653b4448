"""The logo is decoded and encoded again, so that nothing but its pixels is ever served."""

from functools import lru_cache
from io import BytesIO
from typing import IO

from PIL import Image, ImageOps

from games.refusal import Malformed

SIZES = (64, 192, 512)
_FORMATS = ("PNG", "JPEG", "WEBP", "GIF")
_MAX_SIDE = 4096


def read_logo(file: IO[bytes]) -> bytes:
    """A square PNG file of the largest size. Raises `Malformed`."""
    try:
        with Image.open(file, formats=_FORMATS) as picture:
            if max(picture.size) > _MAX_SIDE:
                raise Image.DecompressionBombError
            upright = ImageOps.exif_transpose(picture)
            if upright.mode.startswith("I"):
                # Converting would turn all but the darkest of its 16-bit greys white.
                upright = upright.point(lambda grey: grey / 256)
            return _as_square(upright.convert("RGBA"), max(SIZES))
    except Image.DecompressionBombError:
        raise Malformed(f"A logo can be at most {_MAX_SIDE:,} pixels wide and high") from None
    except (OSError, SyntaxError, ValueError):
        raise Malformed("That is not a PNG, JPEG, WebP or GIF picture, or it is damaged") from None


@lru_cache(maxsize=len(SIZES))
def resized(logo: bytes, size: int) -> bytes:
    return _as_square(Image.open(BytesIO(logo)), size)


def _as_square(picture: Image.Image, size: int) -> bytes:
    scale = size / max(picture.size)
    width, height = (max(1, round(side * scale)) for side in picture.size)
    # A new picture has none of the old one's metadata.
    square = Image.new("RGBA", (size, size))
    square.paste(picture.resize((width, height)), ((size - width) // 2, (size - height) // 2))
    square.save(file := BytesIO(), "PNG")
    return file.getvalue()
