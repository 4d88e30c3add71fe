"""The builder: one level in view, and the changes made there."""

from collections.abc import Callable

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_POST

from characters.core.addresses import address
from characters.core.choices.operations import Change
from characters.games.competencies import builder, operations
from characters.games.competencies.forms import POINTS, AddWeaponsForm, LevelForm
from characters.games.competencies.operations import CompetenciesState
from characters.games.competencies.views.shared import own
from characters.web.builder_parts import Part, parts_context, summary_part
from characters.web.form_handling import back, checked, pressed, read_only
from characters.web.own_characters import Wrong
from characters.web.pages import character_page, flags, is_live
from rules.competencies import options
from rules.competencies.choices import Choices
from rules.competencies.difference import describe_points
from rules.competencies.rulebook import LAST_LEVEL
from rules.problem import Refused


def _known(level: int) -> int:
    if not 1 <= level <= LAST_LEVEL:
        raise Http404
    return level


def unconfirmed(choices: Choices) -> list[tuple[int, str]]:
    return [(level, describe_points(choices.points[level])) for level in sorted(choices.unconfirmed)]


def _page(
    request: HttpRequest,
    state: CompetenciesState,
    level: int,
    status: int = 200,
    wrong: Wrong | None = None,
    weapon_form: AddWeaponsForm | None = None,
    touched: str | None = None,
) -> HttpResponse:
    base = address("competencies:open", state.character.slug)
    evaluation = state.evaluation
    choices = state.choices
    account = evaluation.accounts[level]
    to_spend = account.left - options.spent_later(evaluation, level)
    parts = [
        Part("weapons", "Weapons", str(to_spend or ""), "weapon"),
        Part("maneuvers", "Maneuvers", str(to_spend or ""), "spell"),
        Part("other", "Other skills", str(min(to_spend, account.general_left) or ""), "skill"),
        summary_part(has_problems=bool(evaluation.problems)),
    ]
    context = parts_context(request, parts, f"{base}{level}/")
    if request.method == "POST" and status != 422 and not is_live(request):
        return redirect(f"{context['here']}#{builder.row_id(touched) if touched is not None else 'weapons'}")
    context |= builder.level_context(evaluation, level, context["level_url"], wrong or {}) | {
        "is_spent": not to_spend,
        "level": level,
        "current": choices.level,
        "marks": options.marks(evaluation),
        "next_level": level + 1 if level < LAST_LEVEL else None,
        "coming": describe_points(choices.points.get(choices.level + 1, {})),
        "plan_seen": operations.plan_fingerprint(choices, choices.level + 1),
        "unconfirmed": unconfirmed(choices),
        "may_enter": evaluation.may_enter_proficiencies,
        "weapon_form": weapon_form,
        "problems": flags(state, evaluation.problems),
        "plan_problems": flags(state, evaluation.plan_problems),
        "todos": flags(state, [each for each in options.todos(evaluation) if each.level != level]),
    }
    return character_page(
        request, state, "Build", "competencies/build.html", context, here=context["here"], status=status
    )


@read_only
def open_builder(request: HttpRequest, slug: str) -> HttpResponse:
    return redirect("competencies:build", slug, own.load(request, slug).choices.level)


@read_only
def build(request: HttpRequest, slug: str, level: int) -> HttpResponse:
    return _page(request, own.load(request, slug), _known(level))


@read_only
def improved(request: HttpRequest, slug: str, level: int) -> HttpResponse:
    state = own.load(request, slug)
    if _known(level) > state.choices.level:
        return redirect("competencies:build", slug, level)
    context = {
        "level": level,
        "improvements": list(builder.improvements(state.evaluation, level)),
        "on_the_way": [],
        "builder_url": address("competencies:build", slug, level),
        "problems": flags(state, state.evaluation.problems),
        "todos": flags(state, options.todos(state.evaluation)),
    }
    return character_page(request, state, "Build", "builder/improved.html", context)


@require_POST
def step(request: HttpRequest, slug: str, level: int) -> HttpResponse:
    level = _known(level)
    (verb, value) = pressed(request, ("more", "fewer", "reach", "clear"))

    column, _, name = value.partition(" ") if verb == "reach" else ("", "", value)

    def operation(state: CompetenciesState) -> Change[Choices]:
        if verb == "reach":
            return operations.reach_next_column(state, level, name, column)
        if verb == "clear":
            return operations.set_points(state, level, name, 0)
        return operations.step_points(state, level, name, 1 if verb == "more" else -1)

    outcome = own.perform(request, slug, operation, once=True)
    return _page(request, outcome.state, level, 409 if outcome.refused else 200, touched=name)


@require_POST
def set_points(request: HttpRequest, slug: str, level: int) -> HttpResponse:
    level = _known(level)
    (_, name) = pressed(request, ("name",))
    state, wrong = own.set_number(
        request,
        slug,
        name,
        POINTS,
        lambda state, points: operations.set_points(state, level, name, points or 0),
    )
    return _page(request, state, level, 422 if wrong else 200, wrong, touched=name)


@require_POST
def add_weapons(request: HttpRequest, slug: str, level: int) -> HttpResponse:
    level = _known(level)
    state = own.load(request, slug)
    form = AddWeaponsForm(request.POST)
    form.known = [each.name for each in state.evaluation.weapons.values()]
    if form.is_valid():
        names = form.cleaned_data["proficiencies"]
        proficient = "proficient" in request.POST
        outcome = own.perform(
            request, slug, lambda state: operations.add_weapons(state, names, proficient=proficient)
        )
        if not outcome.refused:
            return _page(request, outcome.state, level)
        form.add_error("proficiencies", outcome.notices[0].text)
    return _page(request, state, level, 422, weapon_form=form)


WEAPON_BUTTONS: dict[str, Callable[[CompetenciesState, str], Change[Choices]]] = {
    "proficient": lambda state, name: operations.add_weapons(state, (name,), proficient=True),
    "not_proficient": operations.drop_proficiency,
    "remove": operations.remove_weapon,
}


@require_POST
def change_weapon(request: HttpRequest, slug: str, level: int) -> HttpResponse:
    level = _known(level)
    (verb, name) = pressed(request, WEAPON_BUTTONS)

    def operation(state: CompetenciesState) -> Change[Choices]:
        if name not in (each.name for each in state.evaluation.weapons.values()):
            raise Refused(f"{name} is no longer among the weapons.")
        return WEAPON_BUTTONS[verb](state, name)

    return _page(request, own.perform(request, slug, operation).state, level)


@require_POST
def settle_unconfirmed(request: HttpRequest, slug: str, level: int) -> HttpResponse:
    level = _known(level)
    take = "let_go" not in request.POST
    own.perform(
        request, slug, lambda state: operations.settle_unconfirmed(state, level, take=take), as_shown=True
    )
    return redirect("competencies:build", slug, level)


@require_POST
def set_level(request: HttpRequest, slug: str) -> HttpResponse:
    wanted = checked(LevelForm(request.POST)).cleaned_data
    outcome = own.perform(request, slug, lambda state: operations.set_level(state, **wanted))
    return back(request, address("competencies:build", slug, outcome.state.choices.level))
