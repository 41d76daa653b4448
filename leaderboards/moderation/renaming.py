"""Taking a name away, and giving it back."""

from contextlib import suppress

from games.players.models import BarredName, Player
from games.players.names import name_key
from games.players.naming import rename
from games.refusal import Refusal
from leaderboards.moderation.models import Renaming, Ruling


def impose_name(ruling: Ruling, player: Player, name: str | None) -> None:
    former = player.username
    rename(player, name)
    Renaming.objects.create(ruling=ruling, former=former, given=player.username)
    if name_key(former) != player.name_key:
        BarredName.objects.update_or_create(name_key=name_key(former), defaults={"player": player})


def give_name_back(ruling: Ruling, player: Player) -> None:
    """A name that the player has chosen since is left alone."""
    for renaming in Renaming.objects.filter(ruling=ruling):
        player.barred_names.filter(name_key=name_key(renaming.former)).delete()
        if player.username == renaming.given:
            # An admin may have given it to someone else.
            with suppress(Refusal):
                rename(player, renaming.former)
