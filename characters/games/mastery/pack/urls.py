from django.urls import path

from characters.games.mastery.pack import views

urlpatterns = [
    path("", views.pack, name="pack"),
    path("shop/", views.shop, name="shop"),
    *(path(f"{name.replace('_', '-')}/", view, name=name) for name, view in views.FORMS.items()),
]
