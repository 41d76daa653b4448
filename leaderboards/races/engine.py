from games.races.models import Race
from games.races.state import read_race
from leaderboards.placings.engines import Engine, Outcome, Rank
from leaderboards.races.standings import race_standings
from leaderboards.results.models import RaceResult


def _is_over(race: Race) -> bool:
    return RaceResult.objects.filter(race=race).exists()


def _outcome(race: Race) -> Outcome:
    standings = race_standings(race_state := read_race(race.id))
    ranks = [
        Rank(game.player_id, place, scored=standings.performances[game.id].score > 0)
        for game in race_state.games
        if (place := standings.places.get(game.id))
    ]
    ranks.sort(key=lambda one: one.rank)
    return Outcome(ranks, len(standings.performances), final=not standings.provisional)


ENGINES = [
    Engine(Race, _is_over, _outcome, lambda race: _outcome(race).ranks, gives_trophies=False)
]
