"""Storing a character's portrait. Like its emblem, it is not in the history."""

from django.db import transaction

from characters.core.db.locks import locked
from characters.core.db.rows import save_fields
from characters.core.db.versions import Audience, bump_character
from characters.core.fingerprint import fingerprint
from characters.models import Character, Portrait


def picture_of(character: Character) -> bytes:
    """Empty for a character without a portrait."""
    stored = Portrait.objects.filter(character=character).first() if character.portrait else None
    return bytes(stored.picture) if stored else b""


@transaction.atomic
def save(character: Character, picture: bytes) -> None:
    """An empty picture removes the portrait."""
    current = locked(character)
    if picture:
        Portrait.objects.update_or_create(character=current, defaults={"picture": picture})
    else:
        Portrait.objects.filter(character=current).delete()
    character.portrait = fingerprint(picture) if picture else ""
    save_fields(current, portrait=character.portrait)
    bump_character(current, Audience.EVERYONE)
