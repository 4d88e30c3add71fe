from django.contrib import messages
from django.http import HttpRequest
from django.template.loader import render_to_string
from django.utils.safestring import mark_safe


def add_linked_message(request: HttpRequest, level: int, text: str, label: str, url: str) -> None:
    """The template escapes all three, and Django's storage remembers that the result is safe."""
    context = {"text": text, "label": label, "url": url}
    messages.add_message(request, level, mark_safe(render_to_string("linked_message.html", context)))
