"""The real `pointwright`, with one more route."""

from django.core.signals import request_started
from django.http import HttpResponse
from django.urls import get_resolver, path
from django.utils import timezone

from config import cli


def floor(request):
    """The least that a click could be: signed in, one write, a tiny fragment."""
    request.user.__class__.objects.filter(pk=request.user.pk).update(last_login=timezone.now())
    return HttpResponse("<p>Saved</p>")


def add_floor(**_):
    request_started.disconnect(add_floor)
    get_resolver().url_patterns.insert(0, path("floor/", floor))


request_started.connect(add_floor)
if __name__ == "__main__":  # A serving process only imports this.
    cli.main()
