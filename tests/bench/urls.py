from django.http import HttpResponse
from django.urls import path
from django.utils import timezone

from characters.accounts.models import User
from config.urls import urlpatterns as real


def floor(request):
    """The least that a click could be: signed in, one write, a tiny fragment."""
    User.objects.filter(pk=request.user.pk).update(last_login=timezone.now())
    return HttpResponse("<p>Saved</p>")


urlpatterns = [path("floor/", floor), *real]
