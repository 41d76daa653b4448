from django.core.management.base import BaseCommand, CommandError

from config.management.progress import with_bar
from games.players.models import Player
from games.store.models import Game
from leaderboards import projections
from leaderboards.boards.day_summaries import summarize_every_day
from leaderboards.deals.measuring import copy_stored_facts
from leaderboards.puzzles.rating import forget_puzzle_results
from leaderboards.results.rebuilding import rebuild
from leaderboards.tournaments.updating import mark_all_standings_stale


class Command(BaseCommand):
    help = "Rebuild snapshots, results, ratings, leaderboards and standings. Rulings are kept."

    def handle(self, *args: object, **options: object) -> None:
        rebuilt = faulty = 0
        for game, fault in with_bar(rebuild(), Game.objects.count(), "game"):
            if fault is None:
                rebuilt += 1
            else:
                faulty += 1
                self.stderr.write(f"Game {game.id}: {fault}")
        mark_all_standings_stale()
        forget_puzzle_results()
        projections.catch_up()
        for _ in with_bar(projections.sync_all_players(), Player.objects.count(), "player"):
            pass
        summarize_every_day()
        copy_stored_facts()
        self.stdout.write(f"Games rebuilt: {rebuilt}")
        if faulty:
            raise CommandError(f"Logs that do not verify, and are not ranked: {faulty}")
