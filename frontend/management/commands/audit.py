from django.core.management.base import BaseCommand, CommandError

from frontend.management.progress import with_bar
from games.players.models import Player
from games.store.models import Game
from games.store.reading import every_game
from leaderboards import upkeep
from leaderboards.moderation.auditing import audit


class Command(BaseCommand):
    help = "Verify every stored log, and compare it with its result and the boards."

    def handle(self, *args: object, **options: object) -> None:
        games = faults = 0
        for game in with_bar(every_game(), Game.objects.count(), "game"):
            games += 1
            if fault := audit(game):
                faults += 1
                self.stderr.write(f"Game {game.id}: {fault}")
        upkeep.catch_up()
        for player, wrong in with_bar(upkeep.repost_everyone(), Player.objects.count(), "player"):
            if wrong:
                faults += 1
                self.stderr.write(f"Player {player.id}: The boards had other entries than earned")
        upkeep.catch_up()
        self.stdout.write(f"Games audited: {games}")
        if faults:
            raise CommandError(f"Faults found, and off the boards now: {faults}")
