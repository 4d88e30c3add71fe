"""The homebrew in a user's library. `rule_changes.add_saved` copies it into a campaign."""

import json

from django.db import transaction
from django.db.models import QuerySet

from characters.accounts.models import User
from characters.core import library
from characters.core.db.locks import Gone, lock
from characters.core.db.rows import save_fields
from characters.core.games.registry import GAMES, AnyGame
from characters.core.games.values import Json
from characters.core.questions import Question, ask
from characters.files.schema import Unreadable
from characters.models import Membership, SavedEntry
from rules import store
from rules.homebrew import Entries
from rules.problem import Refused
from rules.words import folded


def of(user: User) -> QuerySet[SavedEntry]:
    return user.saved_entries.order_by("name", "pk")


def one_of(rows: QuerySet[SavedEntry], slug: str) -> SavedEntry:
    if found := rows.filter(slug=slug).first():
        return found
    raise Gone("That entry is no longer in your library.")


def as_stored(game: AnyGame, entries: Entries) -> Json:
    """It goes through JSON's text because the games write tuples and read only lists."""
    return dict(json.loads(json.dumps(game.files.write_homebrew(game.homebrew.combined({}, entries)))))


def entries_in(saved: SavedEntry) -> Entries:
    """The entry and what it needs. Raises `Refused` if they do not fit the official rules."""
    game = GAMES[saved.game]
    try:
        return game.homebrew.unofficial(game.homebrew.entries_in(game.files.read_homebrew(saved.homebrew)))
    except Unreadable as error:
        raise Refused(f"{saved.name} does not fit the official rules by itself. {error}") from error


@transaction.atomic
def save(gm: Membership, part: str, key: str, agreed: str) -> str:
    """Copies one of the campaign's entries. It replaces one of the same key or name, after a question."""
    game = GAMES[gm.campaign.game]
    entries = game.homebrew.with_needs(store.entries_in(gm.campaign.rulebook), part, key)
    name = entries[part][key].name
    written = as_stored(game, entries)
    new = SavedEntry(owner=gm.user, game=game.id, part=part, key=key, name=name, homebrew=written)
    entries = entries_in(new)
    lock(User.objects.filter(pk=gm.user_id))
    others = of(gm.user).filter(game=game.id, part=part).defer("homebrew")
    alike = [each for each in others if each.key == key]
    alike = alike or [each for each in others if folded(each.name) == folded(name)]
    if any(entries_in(each) == entries for each in alike):
        return f"{name} is already in your library."
    if alike:
        note = "Your library has another version of it. Campaigns that have that version keep it."
        ask(Question(f"Replace {alike[0].name} in your library?", "Replace", note=note), agreed)
        save_fields(alike[0], key=key, name=name, homebrew=written)
    else:
        library.check_room(gm.user, SavedEntry, game.id)
        new.save()
    return f"Saved {name} to your library."


def remove(user: User, slug: str, agreed: str) -> str:
    saved = one_of(of(user), slug)
    note = "Campaigns that have a copy keep it. Removing cannot be undone."
    ask(Question(f"Remove {saved.name} from your library?", "Remove", note=note), agreed)
    saved.delete()
    return f"Removed {saved.name} from your library."
