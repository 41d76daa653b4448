"""Renaming a player by a ruling, and restoring the name when the ruling is reversed."""

from contextlib import suppress
from dataclasses import dataclass, field

from django.db.models import Q

from games.players.accounts import rename, restore_name
from games.players.models import BarredName, Player
from games.players.names import name_key
from games.refusal import Refusal
from leaderboards.moderation.models import Renaming, Ruling


@dataclass
class _Names:
    """The last name that a player chose, and those imposed since by rulings still in force."""

    chosen: str
    imposed: dict[int, str] = field(default_factory=dict)
    """By the ruling's id, oldest first."""

    @property
    def current(self) -> str:
        return [self.chosen, *self.imposed.values()][-1]


def impose_name(ruling: Ruling, player: Player, name: str | None) -> None:
    former = player.username
    rename(player, name)
    Renaming.objects.create(ruling=ruling, former=former, given=player.username)
    if name_key(former) != player.name_key:
        BarredName.objects.update_or_create(name_key=name_key(former), defaults={"player": player})


def give_name_back(reversal: Ruling, player: Player) -> None:
    """Give the name that the player would have without the reversed ruling.

    A name that they have chosen since is left alone. One that a further reversal could give back
    stays barred, so that nobody takes it in the meantime.
    """
    names = _names_before(reversal, player)
    if names.current != player.username:
        names = _Names(player.username)
    names.imposed.pop(reversal.reverses_id or 0, None)
    in_force = Renaming.objects.filter(ruling__player=player, ruling__reversal=None)
    kept = [*in_force.values_list("former", flat=True), names.chosen, *names.imposed.values()]
    barred = {name_key(name) for name in kept} - {name_key(names.current)}
    player.barred_names.exclude(name_key__in=barred).delete()
    if names.current != player.username:
        # An admin may have given the name to someone else.
        with suppress(Refusal):
            restore_name(player, names.current)


def _names_before(reversal: Ruling, player: Player) -> _Names:
    """Go through the player's earlier renamings and their reversals, in order."""
    renamings = Renaming.objects.filter(ruling__player=player).in_bulk()
    history = player.rulings.filter(Q(pk__in=renamings) | Q(reverses__in=renamings))
    names = _Names(player.username)
    for ruling in history.exclude(pk=reversal.pk).order_by("id"):
        if ruling.reverses_id:
            names.imposed.pop(ruling.reverses_id, None)
            continue
        renaming = renamings[ruling.pk]
        if renaming.former != names.current:
            names = _Names(renaming.former)
        names.imposed[ruling.pk] = renaming.given
    return names
