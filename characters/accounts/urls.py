from django.urls import path

from characters.accounts import passwords, views

urlpatterns = [
    path("", views.account, name="account"),
    path("sign-in/", views.SignIn.as_view(), name="sign_in"),
    path("sign-up/", views.sign_up, name="sign_up"),
    path("sign-out/", views.sign_out, name="sign_out"),
    path("invited/<slug:token>/", views.sign_up, name="invited"),
    path("password/", passwords.change, name="change_password"),
    path("password/forgotten/", passwords.forgotten, name="forgotten_password"),
    path("password/reset/<slug:uidb64>/<slug:token>/", passwords.Reset.as_view(), name="reset_password"),
    path("mail-address/", passwords.change_email, name="change_email"),
    path("new-recovery-link/", views.replace_recovery_link, name="replace_recovery_link"),
    path("recover/", views.recover, name="recover"),
    path("recover/<slug:token>/", views.recover, name="recover"),
]
