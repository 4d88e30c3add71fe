"""From an uploaded picture to a portrait: upright, square, small and without metadata."""

import io
from contextlib import suppress

from PIL import Image, ImageCms, ImageOps, UnidentifiedImageError

from characters.core import limits
from characters.files.schema import Unreadable

FORMATS = ("JPEG", "PNG", "WEBP", "GIF", "AVIF")
SIDE = 384
_FACE = (0.5, 0.25)  # A tall picture is cropped near its top, where the face usually is.
_PIXELS_ONLY = ([b"VP8 "], [b"VP8X", b"ALPH", b"VP8 "])  # The chunks of a WebP file without metadata.
_LARGEST_KEPT = 300_000  # In bytes. The encoder makes less than this of pure noise.
_JPEG_SAVING = 4  # A JPEG is decoded at a reduced size, so it may have this many times the pixels.


def cleaned(content: bytes, megapixels: int = limits.PORTRAIT_MEGAPIXELS) -> bytes:
    """A WebP file. Raises `Unreadable`.

    A finished portrait is returned unchanged, or each download and upload would lose some of its quality.
    """
    try:
        with Image.open(io.BytesIO(content), formats=FORMATS) as image:
            _check_pixels(image, megapixels)
            image.draft(None, (2 * SIDE, 2 * SIDE))
            image.load()
            return content if _is_finished(image, content) else _encoded(_square(image))
    except UnidentifiedImageError as error:
        raise Unreadable(_why_unknown(content)) from error
    except Image.DecompressionBombError as error:
        raise Unreadable("The picture has too many pixels. Choose a smaller copy.") from error
    except (OSError, ValueError, SyntaxError, RuntimeError) as error:
        raise Unreadable("The picture is damaged or incomplete.") from error


def _check_pixels(image: Image.Image, megapixels: int) -> None:
    most = megapixels * _JPEG_SAVING if image.format in ("JPEG", "MPO") else megapixels
    if image.width * image.height > most * 1_000_000:
        raise Unreadable(
            f"The picture is {image.width:,} × {image.height:,} pixels, which is over {most} megapixels. "
            "Choose a smaller copy."
        )


def _why_unknown(content: bytes) -> str:
    if content[4:8] == b"ftyp" and b"hei" in content[8:40]:
        return "The photo is in HEIC format, which cannot be read here. Save it as a JPEG first."
    return "The file is not a picture in JPEG, PNG, WebP, GIF or AVIF format."


def _is_finished(image: Image.Image, content: bytes) -> bool:
    if image.format != "WEBP" or not image.width == image.height <= SIDE or len(content) > _LARGEST_KEPT:
        return False
    names, place = [], 12
    while place < len(content):
        names.append(content[place : place + 4])
        size = int.from_bytes(content[place + 4 : place + 8], "little")
        place += 8 + size + size % 2
    return place == len(content) and names in _PIXELS_ONLY


def _square(image: Image.Image) -> Image.Image:
    profile = image.info.get("icc_profile")
    image.getexif()  # This reads the rotation. Pillow would write the rest again, and fail on a damaged tag.
    for key in ("exif", "Raw profile type exif"):
        image.info.pop(key, None)
    ImageOps.exif_transpose(image, in_place=True)
    if image.mode.startswith("I"):  # Converting 16-bit grey would clip nearly all of it to white.
        image = image.point(lambda grey: grey / 257)
    if image.mode != "CMYK":
        image = image.convert("RGBA" if image.has_transparency_data else "RGB")
    side = min(SIDE, *image.size)
    image = ImageOps.fit(image, (side, side), Image.Resampling.LANCZOS, centering=_FACE)
    mode = "RGBA" if image.mode == "RGBA" else "RGB"
    if profile:  # Phones shoot in a wider range of colours, which would look dull once the profile is gone.
        with suppress(ImageCms.PyCMSError):
            srgb = ImageCms.createProfile("sRGB")
            image = ImageCms.profileToProfile(image, io.BytesIO(profile), srgb, outputMode=mode) or image
    return image.convert(mode)


def _encoded(image: Image.Image) -> bytes:
    image.info.clear()
    out = io.BytesIO()
    image.save(out, "WEBP", quality=85)
    return out.getvalue()
