"""A knockout's placings: those who go out in the same round share a rank."""

from games.knockouts.access import matches_of
from games.knockouts.models import Knockout, Match, Seed
from leaderboards.moderation.effects import in_force
from leaderboards.moderation.models import Action
from leaderboards.placings.engines import Engine, Outcome, Rank
from leaderboards.scoring.brackets import rank_of_loser


def _ranks_now(knockout: Knockout) -> list[Rank]:
    """Those who are still in share the first rank. Whoever won no match has not scored."""
    matches = [match for match, _ in matches_of([knockout])[knockout]]
    unranked = in_force(Action.UNRANK).filter(player__seeds__knockout=knockout)
    left_out = {
        *knockout.removals.values_list("player_id", flat=True),
        *unranked.values_list("player_id", flat=True),
    }
    # A later match overwrites an earlier one.
    last = {seed: match for match in matches for seed in match.seeds}
    winners = {match.winner for match in matches if not match.is_bye}
    ranks = [
        Rank(seed.player_id, _rank(seed, last[seed]), scored=seed in winners or last[seed].is_final)
        for seed in sorted(last, key=lambda seed: seed.number)
        if seed.player_id not in left_out and not seed.has_left_by(last[seed].round)
    ]
    return sorted(ranks, key=lambda one: one.rank)


def _rank(seed: Seed, last: Match) -> int:
    return rank_of_loser(last.round, last.knockout.rounds) if last.loser == seed else 1


def _outcome(knockout: Knockout) -> Outcome:
    if knockout.cancelled:
        return Outcome([], 0, final=True)
    is_held = knockout.matches.filter(provisional=True).exists()
    return Outcome(_ranks_now(knockout), knockout.seeds.count(), final=not is_held)


ENGINES = [
    Engine(
        Knockout,
        lambda knockout: knockout.closes_at is not None,
        _outcome,
        _ranks_now,
        announces_provisional=True,
    )
]
