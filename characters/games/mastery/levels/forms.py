from django import forms

from characters.games.mastery.forms import level_field
from rules.mastery.rulebook import HIGHEST_LEVEL


class LevelForm(forms.Form):
    level = level_field(HIGHEST_LEVEL)
    points = forms.ChoiceField(choices=[(each, each) for each in ("none", "same", "planned")], required=False)
    up = forms.BooleanField(required=False)
    plan_seen = forms.CharField(required=False)
