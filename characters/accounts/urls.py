from django.urls import path

from characters.accounts import views

urlpatterns = [
    path("", views.account, name="account"),
    path("sign-in/", views.SignIn.as_view(), name="sign_in"),
    path("sign-up/", views.sign_up, name="sign_up"),
    path("sign-out/", views.sign_out, name="sign_out"),
    path("password/", views.change_password, name="change_password"),
    path("new-recovery-link/", views.replace_recovery_link, name="replace_recovery_link"),
    path("recover/<slug:token>/", views.recover, name="recover"),
]
