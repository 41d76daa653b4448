"""Reports and appeals, which players send to the moderators."""

from django.db import transaction

from games.clubs.models import Moderated
from games.players.locking import lock_player
from games.players.models import Player
from games.players.rate_limits import REPORTS
from games.refusal import Refusal, gettext_noop
from games.store.models import Game
from leaderboards.moderation.cases import update_case
from leaderboards.moderation.models import Appeal, Report
from leaderboards.moderation.reasons import clean_reason
from leaderboards.moderation.targets import about, answerable_for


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


def report_subject(subject: Player | Moderated, reporter: Player, reason: str) -> Report:
    """Until it is answered, a new one replaces it. Unlike a game, it can change after that."""
    if isinstance(subject, Player):
        player, name, target = subject, subject.username, {"target_id": None}
    elif answerable := answerable_for(subject):
        player, name, target = answerable, subject.name, about(subject)
    else:
        raise Refusal(
            "not_allowed", gettext_noop("The site runs this itself — write to its contact instead")
        )
    texts = {"reason": clean_reason(reason), "name": name}
    REPORTS.spend(reporter.id)
    with transaction.atomic():
        lock_player(player.id)
        open_ones = player.reported.filter(reporter=reporter, answer=None, **target)
        if not open_ones.update(**texts):
            player.reported.create(reporter=reporter, **target, **texts)
        update_case(player.id, None)
        return open_ones.latest("id")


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
