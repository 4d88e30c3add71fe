import io
import zipfile

import pytest

from characters.models import Character
from tests.visitor import text_of


def zipped(files, content):
    out = io.BytesIO()
    with zipfile.ZipFile(out, "w", zipfile.ZIP_DEFLATED) as archive:
        for number in range(files):
            archive.writestr(f"{number}.json", content)
    return out.getvalue()


@pytest.mark.parametrize(
    ("files", "size", "refusal"),
    [
        (600, 1, "The upload holds more than 1,000 characters."),
        (15, 4 * 1024 * 1024, "Unpacked, the upload is over 100 MB."),
        (10_001, 0, "The zip has more than 10,000 files."),
    ],
)
def test_an_upload_is_measured_whole_before_any_character_is_read(player, files, size, refusal):
    unreadable = zipped(files, b"x" * size)
    assert refusal in text_of(player.sends(a_zip=unreadable, b_zip=unreadable))
    assert not Character.objects.exists()
