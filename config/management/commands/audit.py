from collections.abc import Iterator

from django.core.management.base import BaseCommand, CommandError

from config.management.progress import with_bar
from config.management.repairing import repair_projections
from games.outages.heartbeat import heeding_outage
from games.store.models import Game
from games.store.reading import every_game
from leaderboards.moderation.auditing import audit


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
    for game in with_bar(every_game(), games, "game"):
        if problem := audit(game):
            yield f"Game {game.id}: {problem}"
    yield from repair_projections()
