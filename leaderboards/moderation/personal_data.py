from typing import Any

from django.db.models import Q

from games.players.models import Player
from games.players.privacy import PersonalData
from leaderboards.moderation.cases import update_case
from leaderboards.moderation.effects import in_force
from leaderboards.moderation.models import SUSPENSIONS, Action, Appeal, Renaming, Report, Ruling
from leaderboards.moderation.rulings import rulings_shown_to
from leaderboards.moderation.targets import rulings_on_targets_of
from leaderboards.results.changes import queue_all_games_for_ranking


def _export(player: Player) -> dict[str, Any]:
    """Reporters and moderators are not named, because that is their data and not the player's."""
    rulings = (rulings_shown_to(player) | rulings_on_targets_of(player)).order_by("made_at", "id")
    fields = "id", "action", "game", "competition", "target_id", "reverses", "reason", "made_at"
    return {
        "reports": [
            {
                "game": one.game_id,
                "target_id": one.target_id,
                "reason": one.reason,
                "at": one.made_at,
                "outcome": one.outcome,
            }
            for one in player.reports.order_by("id")
        ],
        "rulings": list(rulings.values(*fields)),
        "renamings": list(Renaming.objects.filter(ruling__in=rulings).values()),
        "appeals": list(
            Appeal.objects.filter(ruling__player=player).values("ruling", "reason", "made_at")
        ),
    }


def _erase(player: Player) -> None:
    player.reports.update(reason="")
    Report.objects.filter(reporter__adoption__account=player).update(reason="")
    player.reported.filter(target_id=None).update(name="")
    Appeal.objects.filter(ruling__player=player).update(reason="")
    Renaming.objects.filter(ruling__player=player).delete()


def _players_with_data() -> Q:
    moderators = Ruling.objects.filter(moderator__isnull=False).values("moderator")
    reported = Q(pk__in=Report.objects.filter(player__isnull=False).values("player"))
    return reported | Q(reports__isnull=False) | Q(rulings__isnull=False) | Q(pk__in=moderators)


def _adopt(guest: Player, account: Player) -> None:
    """Every ruling and case passes to the account, so that adoption clears no penalty.

    A guest who is left with second attempts is then taken off the leaderboards by the site.
    """
    by_the_site: dict[str, Any] = {"action": Action.UNRANK, "moderator": None}
    # The guest's names are gone, and reversing its rename must not touch the account's name.
    Renaming.objects.filter(ruling__player=guest).delete()
    was_unranked = in_force(Action.UNRANK).filter(player=guest, moderator__isnull=False).exists()
    guest.rulings.exclude(**by_the_site).update(player=account)
    guest.cases.exclude(game=None).update(player=account)
    guest.reported.update(player=account)
    if guest.cases.all().delete()[0]:
        update_case(account.id, None)
    reported_games = account.reports.exclude(game=None).values("game")
    guest.reports.exclude(game__in=reported_games).update(reporter=account)
    account.change(suspended=in_force(*SUSPENSIONS).filter(player=account).exists())
    if was_unranked:
        queue_all_games_for_ranking(account)
    if guest.games.exists():
        guest.rulings.get_or_create(**by_the_site)


DATA = [PersonalData(_export, _erase, _players_with_data, adopt=_adopt)]
