from django import forms
from django.contrib.auth.forms import AuthenticationForm, BaseUserCreationForm, UsernameField

from characters.accounts.models import User

NAME_TAKEN = "That username is taken. If it is yours, sign in."


class SignUpForm(BaseUserCreationForm):  # type: ignore[type-arg]
    username = UsernameField(max_length=40, help_text="Letters, digits and . - _ + @, with no spaces.")

    class Meta:
        model = User
        fields = ["username"]

    def __init__(self, data: dict[str, str] | None, instance: User | None) -> None:
        super().__init__(data, instance=instance)
        self.fields["password1"].help_text = "At least 8 characters. Keep it safe: it cannot be sent to you."
        self.fields["password2"].label = "Password again"
        self.fields["password2"].help_text = ""

    def validate_password_for_user(self, user: User, password_field_name: str = "password1") -> None:
        """Django would put the complaint under the second field."""
        super().validate_password_for_user(user, password_field_name)  # type: ignore[misc]

    def clean_username(self) -> str:
        username: str = self.cleaned_data["username"]
        if User.objects.filter(folded_username=username.casefold()).exists():
            raise forms.ValidationError(NAME_TAKEN)
        return username


class SignInForm(AuthenticationForm):
    error_messages = AuthenticationForm.error_messages | {
        "invalid_login": "That username and password do not match an account."
    }
