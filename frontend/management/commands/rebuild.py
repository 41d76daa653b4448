from django.core.management.base import BaseCommand, CommandError

from leaderboards.ratings.rating import update_ratings
from leaderboards.results.rebuilding import rebuild


class Command(BaseCommand):
    help = "Rebuild snapshots, results, places and ratings from the logs. Rulings are kept."

    def handle(self, *args: object, **options: object) -> None:
        rebuilt = faulty = 0
        for game, fault in rebuild():
            if fault is None:
                rebuilt += 1
            else:
                faulty += 1
                self.stderr.write(f"Game {game.id}: {fault}")
        update_ratings()
        self.stdout.write(f"Games rebuilt: {rebuilt}")
        if faulty:
            raise CommandError(f"Logs that do not verify, and are off the boards: {faulty}")
