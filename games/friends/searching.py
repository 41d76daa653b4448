"""Finding players by part of their name."""

from games.players.models import Player
from games.players.names import MAX_NAME_LENGTH, name_key, refuse_unsafe_characters, tidy_spaces
from games.refusal import Malformed, gettext_noop

MAX_FOUND = 20
_MAX_CANDIDATES = 200


def search_players(typed: str) -> list[Player]:
    """The exact name, then accounts before guests, and beginnings first. Raises `Malformed`.

    Blocks change nothing here, or a search would tell a player who has blocked them.
    """
    refuse_unsafe_characters(typed := tidy_spaces(typed))
    if not (key := name_key(typed)) or len(typed) > MAX_NAME_LENGTH:
        raise Malformed(
            gettext_noop("Type 1 to %(max)d characters of a name to search for"),
            max=MAX_NAME_LENGTH,
        )
    players = Player.objects.filter(erased=False, suspended=False).order_by("name_key")
    names = players.values_list("name_key", "is_account")
    # Each walks the index of names, and stops early. The first finds the names that begin so.
    candidates = {
        *names.filter(name_key__gte=key)[:_MAX_CANDIDATES],
        *names.filter(name_key__contains=key)[:_MAX_CANDIDATES],
    }
    ranked = sorted(
        (name != key, not is_account, not name.startswith(key), name)
        for name, is_account in candidates
        if key in name
    )
    best = [name for *_, name in ranked[:MAX_FOUND]]
    return sorted(players.filter(name_key__in=best), key=lambda one: best.index(one.name_key))
