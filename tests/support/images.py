"""Images made on the spot."""

import io

from PIL import Image


def picture(kind="JPEG", size=(64, 48), colour="teal", mode="RGB", **options):
    return saved(Image.new(mode, size, colour), kind, **options)


def saved(image, kind, **options):
    file = io.BytesIO()
    image.save(file, kind, **options)
    return file.getvalue()


def opened(data):
    return Image.open(io.BytesIO(data))
