"""What a player can choose for a solo game, and how hard a strict game's deal is."""

from dataclasses import dataclass
from itertools import takewhile

from django.db.models import Q

from games.log import Status
from games.modes import SOLO
from games.play.ranked_deals import ranked_variants
from games.players.models import Player
from games.refusal import Malformed, gettext_noop
from games.rules import FREECELL, Variant
from games.solver import Difficulty

WINS_PER_LEVEL = 10
_LEVELS = list(Difficulty)


@dataclass(frozen=True, slots=True)
class SoloChoice:
    variant: Variant = FREECELL
    difficulty: Difficulty | None = None
    strict: bool = False

    def __post_init__(self) -> None:
        if self.strict and self.difficulty:
            raise Malformed(
                gettext_noop("A strict game's difficulty follows your streak, and cannot be chosen")
            )

    def difficulty_for(self, player: Player) -> Difficulty | None:
        return strict_level(player, self.variant) if self.strict else self.difficulty


def last_choice(player: Player) -> SoloChoice:
    """That of the player's latest solo game, if its variant is still ranked."""
    game = player.games.filter(kind=SOLO.key).order_by("started_at").last()
    if game is None or game.setup.variant not in ranked_variants():
        return SoloChoice()
    chosen = Difficulty(game.difficulty) if game.difficulty and not game.strict else None
    return SoloChoice(game.setup.variant, chosen, game.strict)


def strict_level(player: Player, variant: Variant) -> Difficulty:
    """The difficulty of the player's next strict game. An open game counts as a loss."""
    games = player.games.filter(kind=SOLO.key, variant=variant.key, strict=True)
    # A guest's loss ends no streak of the account's, so it must not make the deals easier either.
    games = games.filter(Q(adopted_from=None) | Q(snapshot__status=Status.WON))
    statuses = games.order_by("-started_at").values_list("snapshot__status", flat=True)
    latest = statuses[: WINS_PER_LEVEL * (len(_LEVELS) - 1)]
    wins = len(list(takewhile(lambda status: status == Status.WON, latest)))
    return _LEVELS[wins // WINS_PER_LEVEL]
