from django import forms

from characters.web.rendering import cached_if_blank


class Menu(forms.Form):
    def __init__(self, *choices, data=None, first=None):
        super().__init__(data)
        self.fields["skill"] = forms.ChoiceField(choices=[(each, each) for each in choices], initial=first)


def test_a_cached_form_is_never_taken_for_another():
    for form in (
        Menu("Lore", "Stealth"),
        Menu("Lore", "<Homebrew>"),
        Menu("Lore", "Stealth", first="Stealth"),
        Menu("Lore", "Stealth", data={"skill": "Flying"}),
        Menu("Lore", "Stealth"),
    ):
        assert str(cached_if_blank(form)) == str(form)
