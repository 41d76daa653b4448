"""One game's evidence, as much of it as the viewer may read."""

from functools import cache, partial
from typing import NamedTuple

from frontend.moderation.wording import explain_flag, explain_to_organiser
from games.competitions.models import Competition
from games.players.models import Player
from games.seals import is_sealed
from games.store.models import Game
from leaderboards.fair_play.evidence import Evidence, Podium
from leaderboards.moderation.models import CheatFlag, Report


class ShownFlag(NamedTuple):
    flag: CheatFlag
    explanation: str
    other_game: Game | None
    """None also if it is outside an organiser's event."""


class Card(NamedTuple):
    evidence: Evidence
    is_own: bool
    is_sealed: bool
    flags: list[ShownFlag]
    reports: list[Report]
    closest_game: Game | None

    @property
    def has_findings(self) -> bool:
        return not self.is_own and bool(self.flags or self.reports or self.evidence.copies)

    @property
    def has_earlier_look(self) -> bool:
        return any(one.flag.kind == CheatFlag.Kind.EARLIER_LOOK for one in self.flags)


class Cards(NamedTuple):
    to_judge: list[Card]
    more_to_judge: int
    first_ten: list[Card]


def cards_for(viewer: Player, podium: Podium, only_within: Competition | None = None) -> Cards:
    """An organiser sees `only_within` their event. Nobody reads the findings on their own game."""
    sealed = cache(partial(is_sealed, viewer=viewer))

    def shown(game: Game | None) -> Game | None:
        is_within = game and (only_within is None or game.competition_id == only_within.id)
        return game if is_within else None

    def explain(flag: CheatFlag) -> str:
        return (
            explain_to_organiser(flag) if only_within else explain_flag(flag, may_see_cards=False)
        )

    def card(one: Evidence) -> Card:
        if one.game.player == viewer:
            return Card(one._replace(line=None, is_open=False), True, False, [], [], None)
        flags = [ShownFlag(flag, explain(flag), shown(other)) for flag, other in one.flags]
        closest = shown(one.line.closest_game if one.line else None)
        return Card(one, False, sealed(one.game.setup), flags, one.reports, closest)

    # A case may be open for an appeal alone, which is for the moderators' queue.
    to_judge = [one for one in map(card, podium.to_judge) if one.has_findings]
    return Cards(to_judge, podium.more_to_judge, list(map(card, podium.first_ten)))
