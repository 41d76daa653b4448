from games.outages.heartbeat import confirmed_now
from games.tournaments.models import Tournament
from leaderboards.placings.engines import Engine, Outcome, Rank
from leaderboards.tournaments.reading import Standings, awaits_results
from leaderboards.tournaments.updating import update_standing


def _is_over(tournament: Tournament) -> bool:
    return tournament.closes_at <= confirmed_now()


def _outcome(tournament: Tournament) -> Outcome | None:
    if tournament.cancelled:
        return Outcome([], 0, final=True)
    if awaits_results(tournament):
        return None
    standings = Standings(tournament)
    played = set(tournament.games.values_list("player_id", flat=True))
    ranks = [one for one in standings.ranks if one.player_id in played]
    return Outcome(ranks, standings.total, final=not standings.provisional)


def _ranks_now(tournament: Tournament) -> list[Rank]:
    return Standings(tournament).ranks


ENGINES = [
    Engine(Tournament, _is_over, _outcome, _ranks_now, update_standing, announces_provisional=True)
]
