"""Names that a moderator has taken away."""

from games.players.models import Player
from games.players.names import name_key
from games.players.naming import rename
from games.refusal import Refusal
from leaderboards.moderation.effects import in_force
from leaderboards.moderation.models import Action, Renaming, Ruling


def choose_name(player: Player, name: str) -> None:
    """The player's own choice. Raises `Refusal`."""
    taken_away = Renaming.objects.filter(ruling__in=in_force(Action.RENAME).filter(player=player))
    if any(name_key(each.former) == name_key(" ".join(name.split())) for each in taken_away):
        raise Refusal("name_taken", "A moderator has taken that name away — choose another")
    rename(player, name)


def impose_name(ruling: Ruling, player: Player, name: str | None) -> None:
    former = player.username
    rename(player, name)
    Renaming.objects.create(ruling=ruling, former=former, given=player.username)


def give_name_back(ruling: Ruling, player: Player) -> None:
    """A name that the player has chosen since is left alone."""
    if renaming := Renaming.objects.filter(ruling=ruling, given=player.username).first():
        try:
            rename(player, renaming.former)
        except Refusal:
            raise Refusal("name_taken", "Someone else has the former name now") from None
