from collections.abc import Iterator

from django.core.management.base import BaseCommand, CommandError

from config.management.progress import with_bar
from games.players.models import Player
from games.store.models import Game
from games.store.reading import every_game
from leaderboards import projections
from leaderboards.boards.day_summaries import summarize_every_day
from leaderboards.moderation.auditing import audit
from leaderboards.ratings.rating import rate_everything_again


class Command(BaseCommand):
    help = "Verify every stored log, and compare it with results, ratings and leaderboards."

    def handle(self, *args: object, **options: object) -> None:
        games, problems = Game.objects.count(), 0
        for problem in _problems(games):
            problems += 1
            self.stderr.write(problem)
        self.stdout.write(f"Games audited: {games}")
        if problems:
            raise CommandError(
                f"Problems found, and corrected or removed from the leaderboards: {problems}"
            )


def _problems(games: int) -> Iterator[str]:
    """Each step trusts only what the steps before it have checked."""
    for game in with_bar(every_game(), games, "game"):
        if problem := audit(game):
            yield f"Game {game.id}: {problem}"
    for player_id in rate_everything_again():
        yield f"Player {player_id}: Their rating did not match their races"
    projections.catch_up()
    for player, wrong in with_bar(projections.sync_all_players(), Player.objects.count(), "player"):
        if wrong:
            yield f"Player {player.id}: Their leaderboard entries did not match their results"
    projections.catch_up()
    for day in summarize_every_day():
        yield f"Daily of {day}: The season points did not match its leaderboard"
