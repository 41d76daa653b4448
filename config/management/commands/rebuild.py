from django.core.management.base import BaseCommand, CommandError

from config.management.progress import with_bar
from config.management.repairing import repair_projections
from games.jobs.queue import retry, set_aside
from games.outages.heartbeat import heeding_outage
from games.store.models import Game
from leaderboards.results.rebuilding import rebuild


class Command(BaseCommand):
    help = "Rebuild snapshots, results, ratings, leaderboards and standings. Rulings are kept."

    @heeding_outage()
    def handle(self, *args: object, **options: object) -> None:
        rebuilt = faulty = 0
        for game, fault in with_bar(rebuild(), Game.objects.count(), "game"):
            if fault is None:
                rebuilt += 1
            else:
                faulty += 1
                self.stderr.write(f"Game {game.id}: {fault}")
        retry(set_aside())
        for _ in repair_projections():
            pass
        self.stdout.write(f"Games rebuilt: {rebuilt}")
        if faulty:
            raise CommandError(f"Logs that do not verify, and are not ranked: {faulty}")
