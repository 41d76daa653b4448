from collections.abc import Iterator

from django.core.management.base import BaseCommand, CommandError

from config.management.progress import with_bar
from config.management.repairing import repair_projections
from games.outages.heartbeat import heeding_outage
from games.store.models import Game
from games.store.reading import load_game
from leaderboards.moderation.auditing import audit
from leaderboards.results.checking import check_games


class Command(BaseCommand):
    help = "Verify every stored log, and compare it with results, ratings and leaderboards."

    @heeding_outage()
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
    for game, is_right in with_bar(check_games(), games, "game"):
        if not is_right and (problem := audit(load_game(game.id))):
            yield f"Game {game.id}: {problem}"
    yield from repair_projections()
