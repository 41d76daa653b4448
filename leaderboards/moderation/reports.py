"""Reports and appeals, which players send to the moderators."""

from django.db import transaction

from games.players.models import Player
from games.players.rate_limits import REPORTS
from games.refusal import Refusal, gettext_noop
from games.store.models import Game
from leaderboards.moderation.cases import lock_player, update_case
from leaderboards.moderation.models import Appeal, Report
from leaderboards.moderation.reasons import clean_reason


def report_game(game: Game, reporter: Player, reason: str) -> Report:
    """One report per player and game. Until it is answered, a new one replaces its reason."""
    reason = clean_reason(reason)
    REPORTS.spend(reporter.id)
    with transaction.atomic():
        lock_player(game.player_id)
        game.reports.filter(reporter=reporter, answer=None).update(reason=reason)
        report, _ = game.reports.get_or_create(reporter=reporter, defaults={"reason": reason})
        update_case(game.player_id, game.id)
    return report


@transaction.atomic
def appeal(ruling_id: int, player: Player, reason: str) -> Appeal:
    lock_player(player.id)
    if (ruling := player.rulings.filter(pk=ruling_id).first()) is None:
        raise Refusal("not_found", gettext_noop("There is no such ruling about you"))
    if not ruling.can_be_appealed:
        raise Refusal(
            "no_appeal", gettext_noop("A penalty can be appealed once, while it is in force")
        )
    made = Appeal.objects.create(ruling=ruling, reason=clean_reason(reason))
    update_case(player.id, ruling.game_id)
    return made
