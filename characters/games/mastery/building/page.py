"""What every step of Build shares: the steps at one side, and the level and its sheet at the other."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect

from characters.core.addresses import address
from characters.core.games.values import Json
from characters.games.mastery.building.path import PLACES, Path
from characters.games.mastery.levels.operations import plan_fingerprint
from characters.games.mastery.masteries import builder
from characters.games.mastery.odds.against import Against
from characters.games.mastery.sheet.live import live_sheet, live_vitals
from characters.games.mastery.state import MasteryState
from characters.web.pages import character_page, flags
from rules.mastery.levels import why_no_level
from rules.mastery.masteries.todos import outlook
from rules.mastery.planning.reach import stranded_by_plan
from rules.problem import Problem
from rules.words import listed


class StepPage:
    """One step at one level. The part in view is the one asked for, the first due, or `usual_part`."""

    def __init__(
        self,
        request: HttpRequest,
        state: MasteryState,
        step: str,
        level: int,
        usual_part: str,
        part: str = "",
    ) -> None:
        self.request = request
        self.state = state
        self.step = step
        self.is_past_the_end = level > state.evaluation.last_level
        self.level = min(level, state.evaluation.last_level)
        self.outlook = outlook(state.evaluation, unbegun=True)
        self.panels = builder.panels(state.evaluation, self.level)
        self.path = Path(state, self.level, self.panels, self.outlook.todos)
        self.against = Against.of(request, state, self.level)
        asked = part or request.POST.get("part") or request.GET.get("part") or "?"
        self.part = self.path.part_in_view(step, asked, usual_part)

    def render(self, template: str, context: Json, *, here: str, status: int = 200) -> HttpResponse:
        if self.is_past_the_end:
            return redirect("mastery:open", self.state.character.slug)
        context = self._steps() | self._level() | self._sheet() | context
        return character_page(self.request, self.state, "Build", template, context, here=here, status=status)

    def _steps(self) -> Json:
        return {
            "build_steps": list(self.path.steps()),
            "step": self.step,
            "part": self.part,
            "stops": self.path.stops_in(self.step),
            "next_stop": self.path.next_stop(self.step, self.part),
            "next_beyond": self.path.next_beyond_masteries() if self.step == "masteries" else None,
            "only_masteries": self.path.only_masteries,
            "is_spent": not any(stop.is_due for stop in self.path.stops),
        }

    def _level(self) -> Json:
        state, level = self.state, self.level
        choices = state.choices
        evaluation = state.evaluation
        filled = choices.by_level.keys() | {at for at, _, _ in choices.attribute_points}
        coming = choices.planned_up_to(level + 1 if level == choices.level else choices.level)
        todos = self.outlook.todos
        return {
            "level": level,
            "level_url": address("mastery:build", state.character.slug, level),
            "current": choices.level,
            "marks": self.outlook.marks,
            "next_level": None if why_no_level(state.rulebook, level + 1) else level + 1,
            "next_is_filled": level + 1 in filled,
            "coming": listed(coming.names(state.rulebook)),
            "plan_seen": plan_fingerprint(coming),
            "can_repeat": level in filled and level + 1 not in filled,
            "can_finish": bool(self.outlook.waiting or evaluation.problems),
            "unconfirmed": builder.names_by_level(state.rulebook, choices.waiting),
            "panels": self.panels,
            "problems": flags(state, evaluation.problems),
            "plan_problems": flags(state, evaluation.plan_problems),
            "later_todos": flags(state, sorted(filter(_is_a_chip, todos), key=_place_on_the_path)),
            "todos": flags(
                state, [*(each for each in todos if _is_a_note(each, level)), *stranded_by_plan(evaluation)]
            ),
        }

    def _sheet(self) -> Json:
        lines, left_out = live_sheet(self.state.evaluation, self.level)
        return {
            "lines": lines,
            "left_out": left_out,
            "against": self.against,
            "vitals": live_vitals(self.state.evaluation, self.level),
        }


def _is_a_chip(todo: Problem) -> bool:
    return todo.code in PLACES or todo.code == "choose_forms"


def _place_on_the_path(todo: Problem) -> int:
    return list(PLACES).index(todo.code) if todo.code in PLACES else -1


def _is_a_note(todo: Problem, level: int) -> bool:
    """The points that are left at the level in view have chips, which come from its pools."""
    return not _is_a_chip(todo) and (todo.code in ("stranded", "unconfirmed") or todo.level != level)
