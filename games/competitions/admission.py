"""Whom an organiser admits: anyone, accounts, established players, or those on a list."""

from collections.abc import Sequence
from typing import NamedTuple

from games.competitions.models import Admits, Organised
from games.log.fields import is_id
from games.players.models import Player
from games.players.names import name_key
from games.refusal import Malformed, Refusal, excerpt, gettext_noop

MAX_NAMED = 500


class Admission(NamedTuple):
    admits: Admits = Admits.ANYONE
    named: Sequence[str] = ()
    """Players' ids."""

    @classmethod
    def of(cls, organised: Organised) -> "Admission":
        return cls(Admits(organised.admits), organised.named)

    def apply_to(self, organised: Organised) -> None:
        """It does not save. Raises `Malformed`."""
        if self.admits is Admits.NAMED and not self.named:
            raise Malformed(gettext_noop("Name at least one player who can enter"))
        if self.admits is not Admits.NAMED and self.named:
            raise Malformed(gettext_noop("A list of players needs the choice “named players”"))
        organised.admits, organised.named = self.admits, list(dict.fromkeys(self.named))


def require_qualified(organised: Organised, player: Player | None) -> None:
    """`None` is a visitor, who would enter as a new guest. A list always includes the organiser."""
    match organised.admits:
        case Admits.ACCOUNTS if not (player and player.is_account):
            raise Refusal(
                "needs_account", gettext_noop("This event is for players with an account")
            )
        case Admits.ESTABLISHED if not (player and player.established):
            raise Refusal(
                "not_allowed",
                gettext_noop(
                    "This event is for established players: accounts with ranked wins on three "
                    "different days"
                ),
            )
        case Admits.NAMED if not (
            player and player.id in (*organised.named, organised.organiser_id)
        ):
            raise Refusal(
                "not_allowed",
                gettext_noop("This event is for players whom its organiser has named"),
            )


def known_ids(ids: Sequence[str]) -> list[str]:
    """Raises `Malformed` for one that is no player's."""
    _require_few(ids)
    players = Player.objects.filter(pk__in=list(filter(is_id, ids)))
    return _look_up(ids, dict(players.values_list("pk", "pk")), ids)


def ids_of_names(text: str) -> list[str]:
    """The players named in the text, one on each line. Raises `Malformed`."""
    names = [name for line in text.splitlines() if (name := line.strip())]
    _require_few(names)
    keys = list(map(name_key, names))
    players = Player.objects.filter(name_key__in=[key for key in keys if "\0" not in key])
    return _look_up(keys, dict(players.values_list("name_key", "pk")), names)


def names_of(ids: Sequence[str]) -> str:
    """The reverse of `ids_of_names`."""
    players = Player.objects.filter(pk__in=ids, erased=False).order_by("name_key")
    return "\n".join(players.values_list("username", flat=True))


def _require_few(players: Sequence[str]) -> None:
    if len(players) > MAX_NAMED:
        raise Malformed(gettext_noop("At most %(max)d players can be named"), max=MAX_NAMED)


def _look_up(keys: Sequence[str], ids: dict[str, str], typed: Sequence[str]) -> list[str]:
    if unknown := [text for key, text in zip(keys, typed, strict=True) if key not in ids]:
        shown = ", ".join(map(excerpt, unknown[:5])) + (", …" if unknown[5:] else "")
        raise Malformed(gettext_noop("The site has no such player: %(names)s"), names=shown)
    return [ids[key] for key in keys]
