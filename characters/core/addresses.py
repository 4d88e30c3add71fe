import re
from functools import lru_cache

from django.urls import reverse


@lru_cache(maxsize=8192)
def address(route: str, *args: object, fragment: str | None = None) -> str:
    """`reverse`, remembered: each click redraws the same dozen links."""
    return reverse(route, args=args, fragment=fragment)


def id_for(key: str) -> str:
    """Part of an element's id, made from what the element stands for. Safe in a selector and an address."""
    return re.sub(r"[^A-Za-z0-9]", lambda sign: "-" if sign[0] == " " else f"_{ord(sign[0]):x}_", key)
