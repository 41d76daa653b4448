"""Who wins a match, going by its games, by who has dropped out, and by the organiser's word."""

from collections.abc import Sequence
from typing import NamedTuple

from games.competitions.models import Removal
from games.knockouts.models import Decided, Leg, Match, Seed
from leaderboards.knockouts.deals import Play


class Verdict(NamedTuple):
    winner: Seed | None = None
    decided: str = ""
    """One of `Decided`, if there is a winner."""


def verdict_of(match: Match, legs: Sequence[Leg], play: Play) -> Verdict:
    """Without the organiser's word."""
    if match.is_bye:
        return Verdict(match.upper, Decided.BYE)
    if len(match.seeds) < 2:
        return Verdict()
    disqualified = disqualified_in(match, legs)
    left = [
        seed
        for seed in match.seeds
        if seed.player_id not in disqualified and not seed.has_left_by(match.round)
    ]
    higher_seed = min(match.seeds, key=lambda seed: seed.number)
    if len(left) < 2:
        return Verdict(left[0] if left else higher_seed, Decided.FORFEIT)
    if play.score.winner is not None:
        return Verdict(match.seeds[play.score.winner], Decided.PLAY)
    return Verdict(higher_seed, Decided.DEADLINE) if play.is_past_deadline else Verdict()


def disqualified_in(match: Match, legs: Sequence[Leg]) -> set[str]:
    """The ids of those who are disqualified from the knockout, or from a leg of this match."""
    competitions = [match.knockout_id, *(leg.competition_id for leg in legs)]
    removals = Removal.objects.filter(competition__in=competitions, player__in=match.player_ids)
    return set(removals.values_list("player_id", flat=True))
