"""Pictures for tests of portraits."""

import io

from django.core.files.uploadedfile import SimpleUploadedFile
from PIL import Image


def saved(image, kind="PNG", **options):
    out = io.BytesIO()
    image.save(out, kind, **options)
    return out.getvalue()


def photo(size=(60, 60), colour="red", kind="PNG", mode="RGB", **options):
    return saved(Image.new(mode, size, colour), kind, **options)


def opened(content):
    return Image.open(io.BytesIO(content))


def upload_of(content, name="photo.jpg"):
    return SimpleUploadedFile(name, content)
