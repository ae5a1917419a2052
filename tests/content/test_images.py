import io
import random

import pillow_heif
import pytest
from PIL import Image, ImageCms, PngImagePlugin

from tests.content.sites import Memory
from tests.support.images import opened, picture, saved
from webapp.content import images
from webapp.content.lfs import refuse_lfs
from webapp.errors import PermanentError


def noise(mode, size):
    return Image.frombytes(mode, size, random.Random(1).randbytes(size[0] * size[1] * len(mode)))


@pytest.mark.parametrize(("kind", "extension"), [("JPEG", "jpg"), ("PNG", "png"), ("WEBP", "webp")])
def test_a_photo_is_turned_upright_scaled_and_stripped(kind, extension):
    photo = Image.new("RGB", (2400, 2000), "blue")
    photo.paste("red", (0, 0, 1200, 2000))
    exif = Image.Exif()
    exif[0x0112], exif[0x013B] = 6, "Ann's secret"
    notes = PngImagePlugin.PngInfo()
    notes.add_text("Comment", "secret")
    profile = ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes()
    data = saved(photo, kind, exif=exif, comment="secret", xmp=b"secret", pnginfo=notes, icc_profile=profile)

    ready = images.prepare(data)

    result = opened(ready.data)
    assert (ready.extension, result.size, (ready.width, ready.height)) == (extension, (1600, 1920), (1600, 1920))
    assert result.getpixel((800, 100))[0] > 200 and result.getpixel((800, 1800))[2] > 200
    assert b"secret" not in ready.data and not result.getexif() and "icc_profile" not in result.info


def test_a_small_image_is_not_enlarged_and_keeps_its_transparency():
    result = opened(images.prepare(picture("PNG", mode="RGBA", colour=(9, 9, 9, 0))).data)
    assert (result.size, result.getpixel((0, 0))[3]) == ((64, 48), 0)


@pytest.mark.parametrize(("mode", "extension"), [("RGB", "jpg"), ("RGBA", "webp")])
def test_a_heavy_png_becomes_a_lighter_kind(mode, extension):
    ready = images.prepare(saved(noise(mode, (600, 400)), "PNG"))
    assert ready.extension == extension and len(ready.data) < images.SMALL_BYTES


@pytest.mark.parametrize(
    "data",
    [
        picture("PNG", mode="I;16", colour=32896),
        picture("JPEG", mode="CMYK", colour=(0, 0, 0, 127)),
        picture("GIF", colour=(128, 128, 128)),
        picture("AVIF", colour=(128, 128, 128)),
        picture("MPO", colour=(128, 128, 128), save_all=True, append_images=[Image.new("RGB", (8, 8))]),
        picture("JPEG", colour=(128, 128, 128), icc_profile=b"not a profile"),
    ],
    ids=["16-bit", "cmyk", "gif", "avif", "phone", "bad profile"],
)
def test_grey_stays_grey(data):
    assert opened(images.prepare(data).data).getpixel((5, 5)) == pytest.approx((128, 128, 128), abs=3)


@pytest.mark.parametrize("kind", ["GIF", "WEBP"])
def test_an_animation_keeps_moving(kind):
    data = picture(kind, save_all=True, append_images=[Image.new("RGB", (64, 48), "red")], duration=70, loop=0)
    result = opened(images.prepare(data, width=32).data)
    result.seek(1)
    assert (result.format, result.n_frames, result.size) == (kind, 2, (32, 24))
    assert result.convert("RGB").getpixel((5, 5))[0] > 200 and result.info["duration"] == 70


@pytest.mark.parametrize(
    ("data", "reason"),
    [
        (b"", "not a JPEG"),
        (b'<svg xmlns="http://www.w3.org/2000/svg"/>', "not a JPEG"),
        (picture() + bytes(images.MAX_BYTES), "25 MB"),
        (picture("PNG", (9000, 9000), 0, "1"), "million pixels"),
        (picture("PNG", (14000, 14000), 0, "1"), "million pixels"),
    ],
    ids=["empty", "svg", "bytes", "pixels", "far more pixels"],
)
def test_what_is_no_image_or_too_large_is_refused_before_decoding(data, reason):
    with pytest.raises(PermanentError, match=reason):
        images.check(data)


@pytest.mark.parametrize("kind", ["JPEG", "PNG", "WEBP", "GIF", "AVIF"])
def test_a_damaged_image_is_refused_or_repaired_but_never_crashes(kind):
    whole, chance = saved(noise("RGB", (40, 30)), kind), random.Random(2)
    with pytest.raises(PermanentError):
        images.prepare(whole[: len(whole) // 2])
    for _ in range(40):
        data = bytearray(whole)
        data[chance.randrange(12, 300)] = chance.randrange(256)
        try:
            assert opened(images.thumbnail(bytes(data), 20).data).width <= 20
        except PermanentError as error:
            assert "image" in str(error)


@pytest.mark.parametrize(
    ("attributes", "tracked"),
    [
        ({".gitattributes": "* text=auto\r\n*.[jJ]pg filter=lfs -text\r\n"}, True),
        ({".gitattributes": "/static/** filter=lfs"}, True),
        ({"static/.gitattributes": "**/img/*.jpg filter=lfs"}, True),
        ({".gitattributes": "static/*.jpg filter=lfs\n*.psd filter=lfs\n#*.jpg filter=lfs"}, False),
        ({".gitattributes": "*.jpg filter=lfs", "static/img/.gitattributes": "* -filter"}, False),
    ],
)
def test_a_path_that_lfs_tracks_is_refused(attributes, tracked):
    if tracked:
        with pytest.raises(PermanentError, match="Git LFS"):
            refuse_lfs(Memory(attributes), "static/img/pot.jpg")
    else:
        assert refuse_lfs(Memory(attributes), "static/img/pot.jpg") is None


def test_an_iphones_photo_becomes_an_upright_jpeg_without_its_location():
    exif = Image.Exif()
    exif[0x0112] = 6  # Taken with the phone upright.
    exif.get_ifd(0x8825)[1] = "N"
    photo, file = Image.new("RGB", (128, 64), "blue"), io.BytesIO()
    photo.paste("red", (0, 0, 64, 64))
    pillow_heif.from_bytes("RGB", photo.size, photo.tobytes()).save(file, exif=exif.tobytes())
    prepared = images.prepare(file.getvalue())
    result = opened(prepared.data)
    assert (prepared.extension, result.size, dict(result.getexif())) == ("jpg", (64, 128), {})
    assert result.getpixel((32, 10))[0] > 200 > result.getpixel((32, 118))[0]
    with pytest.raises(PermanentError, match="image"):
        images.prepare(file.getvalue()[: file.tell() // 2])
