from django.urls import reverse


def address(route: str, *args: object, fragment: str | None = None) -> str:
    """Django's `reverse` with positional arguments, as its `{% url %}` tag takes them."""
    return reverse(route, args=args, fragment=fragment)
