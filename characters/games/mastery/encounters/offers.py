"""The creatures that a GM can choose from: the campaign's, their library's and the bestiary's."""

from collections.abc import Iterator
from typing import NamedTuple

from django.core.paginator import Paginator
from django.http import HttpRequest
from django.utils.http import urlencode

from characters import models
from characters.core.db.locks import Gone
from characters.core.games.values import Json
from characters.core.shelves import Shelf
from characters.games.mastery.creatures import storage
from characters.games.mastery.creatures.forms import FilterForm
from rules.mastery.creatures.bestiary import bestiary
from rules.mastery.creatures.creature import Creature

ON_A_PAGE = 30


class Offer(NamedTuple):
    id: str  # A saved creature's slug, or a key of the bestiary.
    creature: Creature
    source: str = ""  # It is empty for the bestiary.
    is_on_the_shelf: bool = False


def _offers(shelf: Shelf) -> Iterator[Offer]:
    sources = {"This campaign": shelf} if shelf.gm else {}
    for source, each in (sources | {"Your library": shelf.library}).items():
        for row in each.rows(models.Creature):
            yield Offer(row.slug, storage.from_json(row.name, row.stats), source, each == shelf)
    yield from (Offer(*each) for each in bestiary().items())


def chosen(shelf: Shelf, offer_id: str) -> Creature:
    if offer_id in bestiary():
        return bestiary()[offer_id]
    for each in (shelf, shelf.library):
        if row := each.rows(models.Creature).filter(slug=offer_id.replace("\0", "")).first():
            return storage.from_json(row.name, row.stats)
    raise Gone("That creature has been removed.")


def picker(request: HttpRequest, shelf: Shelf, path: str = "") -> Json:
    """For the macro `picker`. The address holds the filters, the page and the stat block that is open."""
    form, path = FilterForm(request.GET), path or request.path
    found = [each for each in _offers(shelf) if form.keeps(each.creature)]
    page = Paginator(found, ON_A_PAGE).get_page(request.GET.get("page"))

    def link(**changed: str | int) -> str:
        return f"{path}?{urlencode(form.chosen | {'page': page.number} | changed)}"

    opened = request.GET.get("open", "")
    return {"filters": form, "offers": page, "opened": opened, "picker_path": path, "picker_link": link}
