from django.contrib import messages
from django.http import HttpRequest
from django.utils.html import format_html


def add_linked_message(request: HttpRequest, level: int, text: str, label: str, url: str) -> None:
    """Django's storage remembers that the escaped result is safe."""
    messages.add_message(request, level, format_html('{} <a href="{}">{}</a>', text, url, label))
