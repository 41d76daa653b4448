"""Whether a win is its player's best."""

from typing import NamedTuple

from django.db.models import Min, Q, QuerySet

from games.modes import ranked_kinds
from leaderboards.comparing.own_games import other_results_on_deal
from leaderboards.moderation.effects import counts_as_won
from leaderboards.results.models import Result


class PersonalBest(NamedTuple):
    """By how much a win beats all the others. 0 where it does not."""

    is_overall: bool
    """Whether those are all ranked wins in its variant, or the wins on its deal."""
    by_ms: int
    by_moves: int


def personal_bests_of(win: Result) -> list[PersonalBest]:
    """Only for the player's own eyes, and for a win that counts. A first win beats nothing."""
    found = []
    if win.mode.ranked:
        ranked = Result.objects.filter(
            player=win.player_id, kind__in=ranked_kinds(), variant=win.variant
        )
        found.append(_against(ranked.exclude(pk=win.pk), win, is_overall=True))
    # A daily's deal is new to everyone.
    if win.day is None and win.deal is not None:
        on_deal = other_results_on_deal(win.game.player, win.game)
        found.append(_against(on_deal, win, is_overall=False))
    return [best for best in found if best.by_ms or best.by_moves]


def _against(others: QuerySet[Result], win: Result, *, is_overall: bool) -> PersonalBest:
    wins = others.filter(counts_as_won(Q(player=win.player_id)))
    least = wins.aggregate(ms=Min("time_ms", filter=Q(paused=False)), moves=Min("moves"))
    by_ms = 0 if win.paused else (least["ms"] or 0) - win.time_ms
    return PersonalBest(is_overall, max(0, by_ms), max(0, (least["moves"] or 0) - win.moves))
