from games.leagues.models import League
from games.outages.heartbeat import confirmed_now
from leaderboards.leagues.computing import Season
from leaderboards.placings.engines import Engine, Outcome, Rank


def _is_over(league: League) -> bool:
    return league.closes_at <= confirmed_now()


def _outcome(league: League) -> Outcome | None:
    if league.cancelled:
        return Outcome([], 0, final=True)
    # The last round may be blind, or have had its close put off a moment ago.
    if any(one.tournament.closes_at > confirmed_now() for one in league.schedule):
        return None
    season = Season(league)
    if not season.is_placed:
        return None
    ranks = season.overall
    return Outcome(ranks, len(ranks), final=not season.held)


def _ranks_now(league: League) -> list[Rank]:
    return Season(league).overall


ENGINES = [Engine(League, _is_over, _outcome, _ranks_now)]
