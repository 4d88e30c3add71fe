from functools import lru_cache

from django.urls import reverse


@lru_cache(maxsize=4096)
def address(route: str, *args: object, fragment: str | None = None) -> str:
    """`reverse`, cached: each click redraws the same dozen links."""
    return reverse(route, args=args, fragment=fragment)
