"""A character beside another of its owner's, or beside itself at another level, in another class or with
other equipment. Both sides meet the same foe."""

from dataclasses import replace

from django.http import HttpRequest, HttpResponse
from django.utils.http import urlencode
from django.views.decorators.http import require_safe

from characters.core import rate_limits
from characters.core.addresses import address
from characters.core.games.values import Json
from characters.games.mastery.comparing import layout
from characters.games.mastery.comparing.forms import PARTS, SIDES, CompareForm
from characters.games.mastery.comparing.layout import Career, Side
from characters.games.mastery.odds.simulating import simulation
from characters.games.mastery.own_characters import own
from characters.web.pages import character_page
from characters.web.slow_work import slow_work
from rules.mastery.creatures.bestiary import bestiary
from rules.mastery.equipment.attacks import cannot_wield
from rules.mastery.equipment.defense import defense_notes
from rules.mastery.odds.builds import NOTHING, equipment_in_words
from rules.mastery.odds.fight import fight_odds
from rules.mastery.odds.fighters import Fighter
from rules.mastery.planning.program import Undecided
from rules.problem import Refused
from rules.words import a


def _rival(request: HttpRequest, form: CompareForm, own_side: Side) -> Side:
    level: int | None = form.asked.get("other_level")
    kind, _, key = form.asked.get("with", "").partition(":")
    today = own_side.career.today
    if kind == "character":
        other = own.load(request, key)
        return Side(form.labels[key], level or other.choices.level, Career(other.evaluation))
    if kind == "class":
        refitted = layout.spent_to(today.rulebook, replace(today.choices, class_key=key), today.choices.level)
        return Side(f"As {a(refitted.character_class.name)}", level or own_side.level, Career(refitted))
    if kind or form.changes_equipment:
        return own_side._replace(level=level or own_side.level)
    later = max(today.choices.highest_level, own_side.level + 1)
    return own_side._replace(level=level or (later if later <= today.last_level else own_side.level - 1 or 1))


def _sides(request: HttpRequest, form: CompareForm) -> tuple[list[Side], str]:
    """The two sides, and why the second is only the first again, if it is."""
    state, refusal = form.state, ""
    label = form.labels.get(state.character.slug, state.character.name)
    first = Side(label, form.asked.get("level") or state.choices.level, Career(state.evaluation))
    try:
        second = _rival(request, form, first)
    except (Refused, Undecided) as error:
        second, refusal = first, str(error) or "That took too long to work out."
    one, other = (
        Career(form.equip(side.career.today, key)) for side, key in zip((first, second), SIDES, strict=True)
    )
    if first.career is second.career and not form.changes_equipment:
        other = one  # The planner then runs only once.
    return [first._replace(career=one), second._replace(career=other)], refusal


def _notes(form: CompareForm, sides: list[Side]) -> list[str]:
    """What is amiss with the equipment that was chosen here."""
    notes = []
    for side, key in zip(sides, SIDES, strict=True):
        kit = side.career.today.choices.kit
        if form.asked.get(f"hand_{key}", NOTHING) != NOTHING and not (kit.shield_name or kit.weapons[1:]):
            notes.append(
                f"{equipment_in_words(side.career.today).partition(',')[0]} leaves no use for the other hand."
            )
        if any(f"{part}_{key}" in form.asked for part in PARTS):
            notes += defense_notes(side.career.today)
            notes += (cannot_wield(side.career.today.character_class, each.grip) for each in kit.weapons)
    return [each for each in dict.fromkeys(notes) if each]


@require_safe
def compare(request: HttpRequest, slug: str) -> HttpResponse:
    state = own.load(request, slug)
    form = CompareForm(request, state)
    creature = bestiary()[form.asked["foe"]]
    foe = Fighter.of_creature(creature)
    with slow_work(request, rate_limits.PLANS):
        sides, refusal = _sides(request, form)
        groups = layout.table(sides)
        cells = ((row, each) for rows in groups.values() for row in rows for each in row.cells)
        rolls = {each.roll: row.name for row, each in cells if each and each.roll}
        roll = request.GET.get("roll", "") if request.GET.get("roll") in rolls else ""
        charts = [layout.roll_chart(rolls[roll], sides, roll)] if roll else layout.fight_charts(sides, foe)
    query = urlencode(form.asked | {"version": state.character.version})
    context = {
        "form": form,
        "equipment_parts": PARTS,
        "sides": sides,
        "equipment": [equipment_in_words(each.career.today) for each in sides],
        "notes": _notes(form, sides),
        "refusal": refusal,
        "is_refitted": form.asked.get("with", "").startswith("class:") and not refusal,
        "foe": creature,
        "exchanges": layout.exchanges(sides, foe),
        "odds_url": f"{address('mastery:compared_odds', slug)}?{query}",
        "groups": groups,
        "rolls": {"": "Damage dealt and taken"} | rolls,
        "roll": roll,
        "charts": charts,
    }
    return character_page(request, state, "Compare", "mastery/side_by_side.html", context)


@simulation("Each side alone against the foe", "compared")
def chances(request: HttpRequest, slug: str) -> Json:
    form = CompareForm(request, own.load(request, slug))
    foe = Fighter.of_creature(bestiary()[form.asked["foe"]])
    return {"both": [fight_odds([side.fighter], [foe]) for side in _sides(request, form)[0]]}
