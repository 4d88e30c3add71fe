"""The search and filters above a list of creatures."""

from django import forms

from rules.mastery.creatures.bestiary import matches
from rules.mastery.creatures.creature import HIGHEST_TIER, KINDS, RANKS, Creature


class FilterForm(forms.Form):
    """Bind it to `request.GET`. A value that is not on offer filters nothing."""

    search = forms.CharField(required=False)
    tier = forms.TypedChoiceField(
        required=False,
        coerce=int,
        choices=[("", "Any tier"), *((tier, f"Tier {tier}") for tier in range(1, HIGHEST_TIER + 1))],
    )
    rank = forms.ChoiceField(required=False, choices=[("", "Any rank"), *zip(RANKS, RANKS, strict=True)])
    kind = forms.ChoiceField(required=False, choices=[("", "Any kind"), *zip(KINDS, KINDS, strict=True)])

    def clean_search(self) -> str:
        return str(self.cleaned_data["search"])[:100]

    @property
    def chosen(self) -> dict[str, str]:
        """The filters that are set, as a link's query would hold them."""
        self.is_valid()
        cleaned = self.cleaned_data if self.is_bound else {}
        return {name: str(value) for name, value in cleaned.items() if value}

    def keeps(self, creature: Creature) -> bool:
        chosen = self.chosen
        tier = int(chosen.get("tier", 0))
        return matches(
            creature, chosen.get("search", ""), tier, chosen.get("rank", ""), chosen.get("kind", "")
        )
