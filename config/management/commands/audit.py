from collections.abc import Iterator

from django.core.management.base import BaseCommand, CommandError

from config.management.progress import with_bar
from games.players.models import Player
from games.store.models import Game
from games.store.reading import every_game
from leaderboards import upkeep
from leaderboards.moderation.auditing import audit
from leaderboards.ratings.rating import rate_everything_again
from leaderboards.standings.tallying import tally_every_day


class Command(BaseCommand):
    help = "Verify every stored log, and compare it with its result, the ratings and the boards."

    def handle(self, *args: object, **options: object) -> None:
        games, faults = Game.objects.count(), 0
        for fault in _faults(games):
            faults += 1
            self.stderr.write(fault)
        self.stdout.write(f"Games audited: {games}")
        if faults:
            raise CommandError(f"Faults found, and off the boards now: {faults}")


def _faults(games: int) -> Iterator[str]:
    """Each step trusts only what the steps before it have checked."""
    for game in with_bar(every_game(), games, "game"):
        if fault := audit(game):
            yield f"Game {game.id}: {fault}"
    for player_id in rate_everything_again():
        yield f"Player {player_id}: Their rating was not what their races give"
    upkeep.catch_up()
    for player, wrong in with_bar(upkeep.repost_everyone(), Player.objects.count(), "player"):
        if wrong:
            yield f"Player {player.id}: Their entries were not what their results give"
    upkeep.catch_up()
    for day in tally_every_day():
        yield f"Daily of {day}: The season's points were not what its board gives"
