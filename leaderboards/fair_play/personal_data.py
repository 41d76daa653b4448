from games.jobs.queue import enqueue
from games.log import Status
from games.players.models import Player
from games.players.privacy import PersonalData
from leaderboards.fair_play.checks import CHECK_FOR_ADOPTED_LOOK


def _adopt(guest: Player, account: Player) -> None:
    wins = account.results.filter(status=Status.WON, deal__in=guest.games.values("deal"))
    enqueue(CHECK_FOR_ADOPTED_LOOK, *wins.values_list("pk", flat=True))


DATA = [PersonalData(adopt=_adopt)]
