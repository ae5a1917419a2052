"""Check an image and make it fit for a blog: upright, without metadata, and no larger than it needs to be."""

import io
import struct
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass

from PIL import ExifTags, Image, ImageCms, ImageOps, ImageSequence, UnidentifiedImageError

from webapp.errors import PermanentError

MAX_BYTES = 25 * 2**20
MAX_PIXELS = 70_000_000  # Of all frames together.
MAX_FRAMES = 1000
WIDTH = 1600
MAX_HEIGHT = 16_000  # WebP holds no more.
SMALL_BYTES = 500_000

_READ = ("JPEG", "PNG", "WEBP", "GIF", "AVIF")
_EXTENSIONS = {"JPEG": "jpg", "PNG": "png", "WEBP": "webp", "GIF": "gif", "AVIF": "avif"}
_TOO_MANY_PIXELS = f"The image has more than the limit of {MAX_PIXELS // 10**6} million pixels."


@dataclass(frozen=True)
class PreparedImage:
    data: bytes
    extension: str  # Without its dot.
    width: int
    height: int


def check(data: bytes) -> None:
    """Refuse a non-image, or one past the limits, from its first bytes alone."""
    with _opened(data):
        pass


def prepare(data: bytes, width: int = WIDTH) -> PreparedImage:
    """Make an image fit for a blog. It keeps its format, unless it is a PNG as heavy as a photograph."""
    with _opened(data) as image:
        kind = "JPEG" if image.format == "MPO" else image.format or ""  # A phone's JPEG, with a depth map after it.
        if kind not in ("JPEG", "HEIF") and getattr(image, "is_animated", False):
            return _animation(image, "GIF" if kind == "GIF" else "WEBP", width)
        still = _fitted(image, width, MAX_HEIGHT)
    if kind in ("PNG", "GIF"):
        lossless = _saved(still, "PNG")
        if len(lossless.data) <= SMALL_BYTES:
            return lossless
    kind = "WEBP" if kind == "WEBP" or still.mode == "RGBA" else "JPEG"
    fine = _saved(still, kind, quality=82, optimize=True, progressive=True)
    if len(fine.data) <= SMALL_BYTES:
        return fine
    return _saved(still, kind, quality=70, optimize=True, progressive=True)


def shrink(data: bytes, width: int) -> PreparedImage:
    """Make an image lighter and at most `width` wide. It keeps its format, and which way is up."""
    with _opened(data) as image:
        kind = "JPEG" if image.format == "MPO" else image.format or ""
        if kind not in _EXTENSIONS:
            raise PermanentError("An image of this format cannot be shrunk.")
        if kind != "JPEG" and getattr(image, "is_animated", False):
            if kind not in ("GIF", "WEBP"):
                raise PermanentError("An animation of this format cannot be shrunk.")
            return _animation(image, kind, width)
        had_palette = image.mode == "P"
        still = _fitted(image, width, MAX_HEIGHT)
    if kind in ("PNG", "GIF"):
        return _saved(still.quantize() if had_palette else still, kind, optimize=True)
    return _saved(still, kind, quality=82, optimize=True, progressive=True)


def size_of(data: bytes) -> tuple[int, int]:
    """Return the width and height at which an image is shown."""
    with _opened(data) as image:
        sideways = image.getexif().get(ExifTags.Base.Orientation) in (5, 6, 7, 8)
        return (image.height, image.width) if sideways else image.size


def thumbnail(data: bytes, width: int) -> PreparedImage:
    with _opened(data) as image:
        return _saved(_fitted(image, width, 2 * width), "WEBP", quality=75, method=2)


@contextmanager
def _opened(data: bytes) -> Iterator[Image.Image]:
    if len(data) > MAX_BYTES:
        raise PermanentError(f"The image is larger than the limit of {MAX_BYTES >> 20} MB.")
    try:
        with Image.open(io.BytesIO(data), formats=_formats_for(data)) as image:
            if image.width * image.height > MAX_PIXELS:
                raise PermanentError(_TOO_MANY_PIXELS)
            yield image
    except (Image.DecompressionBombError, Image.DecompressionBombWarning):
        raise PermanentError(_TOO_MANY_PIXELS) from None
    except UnidentifiedImageError:
        raise PermanentError("That is not a JPEG, PNG, WebP, AVIF, HEIC or GIF image. Export it as one.") from None
    except (OSError, ValueError, SyntaxError, EOFError, RuntimeError, struct.error):
        raise PermanentError("The image is damaged or incomplete.") from None


def _formats_for(data: bytes) -> tuple[str, ...]:
    if data[4:8] != b"ftyp":
        return _READ
    from pillow_heif import register_heif_opener  # Its decoder is large, and few images need it.

    register_heif_opener(thumbnails=False, depth_images=False, aux_images=False)
    return (*_READ, "HEIF")


def _fitted(image: Image.Image, width: int, height: int) -> Image.Image:
    """Return new pixels in sRGB, which carry none of the file's metadata."""
    sideways = image.getexif().get(ExifTags.Base.Orientation) in (5, 6, 7, 8)
    image.draft(None, (1, width) if sideways else (width, 1))  # A JPEG decodes far faster at a fraction of its size.
    profile = image.info.get("icc_profile")
    if image.mode.startswith("I"):  # Sixteen bits of grey, which a plain conversion would clip to white.
        image = image.point(lambda level: level / 256).convert("L")
    if image.has_transparency_data:
        image = image.convert("RGBA")
    elif image.mode not in ("L", "CMYK"):
        image = image.convert("RGB")
    image = ImageOps.exif_transpose(image)
    image.thumbnail((width, height), Image.Resampling.LANCZOS)
    if image.mode == "RGBA" and image.getchannel("A").getextrema()[0] == 255:
        image = image.convert("RGB")
    mode = "RGBA" if image.mode == "RGBA" else "RGB"
    if profile:
        with suppress(ImageCms.PyCMSError):  # Browsers too ignore a profile that they cannot read.
            srgb = ImageCms.createProfile("sRGB")
            image = ImageCms.profileToProfile(image, io.BytesIO(profile), srgb, outputMode=mode) or image
    image = image.convert(mode)
    image.info = {}
    return image


def _animation(image: Image.Image, kind: str, width: int) -> PreparedImage:
    frames = []
    durations = []
    for number, frame in enumerate(ImageSequence.Iterator(image), 1):
        if number > MAX_FRAMES or number * frame.width * frame.height > MAX_PIXELS:
            raise PermanentError(f"{_TOO_MANY_PIXELS[:-1]} in all, or more than {MAX_FRAMES:,} frames.")
        frames.append(_fitted(frame, width, MAX_HEIGHT))
        durations.append(frame.info.get("duration", 100))
    options = {"loop": image.info["loop"]} if "loop" in image.info else {}
    if any(frame.mode == "RGBA" for frame in frames):
        options["disposal"] = 2
    return _saved(frames[0], kind, save_all=True, append_images=frames[1:], duration=durations, **options)


def _saved(image: Image.Image, kind: str, **options: object) -> PreparedImage:
    file = io.BytesIO()
    image.save(file, kind, **options)
    return PreparedImage(file.getvalue(), _EXTENSIONS[kind], *image.size)
