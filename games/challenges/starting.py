"""Making a challenge, taking one up, and the limits that keep anyone from being pestered."""

from datetime import timedelta

from django.db import transaction
from django.db.models import Exists, OuterRef, QuerySet
from django.utils import timezone

from games.activity.recording import record
from games.challenges.access import between, running_challenges_of
from games.challenges.models import DEAL_COUNTS, Challenge
from games.friends.blocks import has_blocked, is_blocked_between
from games.play.ranked_deals import require_ranked
from games.players.locking import lock_players
from games.players.models import Player
from games.players.rate_limits import RateLimit
from games.refusal import Malformed, Refusal, gettext_noop
from games.rules import FREECELL, Variant
from games.store.models import Game
from games.tournaments import entering, timetable
from games.tournaments.models import Format, PlannedDeal, RankBy, TournamentPhase

CHALLENGED = "challenged"
"""The kind of activity."""

LASTS = timedelta(weeks=1)
MAX_RUNNING = 50
"""For one challenger."""
MAX_UNANSWERED = 3
"""From one player to another in a week. Those that were declined or withdrawn count too."""
MAX_WAITING = 100
"""For one opponent."""

_NEW_CHALLENGES = RateLimit(
    "challenges",
    "300/hour",
    gettext_noop("This IP address has made 300 challenges in an hour — try again later"),
)
# Each new guest would otherwise get its own `MAX_UNANSWERED`.
_FROM_STRANGERS = RateLimit(
    "first-challenges",
    "20/day",
    gettext_noop("This player has had too many challenges from your network — try tomorrow"),
)


def create(
    challenger: Player,
    ip_address: str,
    opponent: Player | None = None,
    deals: int = 1,
    variant: Variant = FREECELL,
) -> Challenge:
    """With no opponent, the first to open its link and play takes the place."""
    if deals not in DEAL_COUNTS:
        raise Malformed(gettext_noop("A challenge has 1, 3 or 5 deals"))
    require_ranked(variant)
    _NEW_CHALLENGES.check(ip_address)
    now = timezone.now()
    challenge = Challenge(
        organiser=challenger,
        format=Format.SET,
        rank_by=RankBy.TIME,
        plan=[PlannedDeal(variant=variant.key, difficulty=None)] * deals,
        opens_at=now,
        closes_at=now + LASTS,
        blind=True,
        private=True,
        listed=False,
        allows_bots=True,
    )
    players = [challenger, *filter(None, [opponent])]
    with transaction.atomic():
        # Simultaneous requests cannot pass a limit together, nor slip past a block.
        lock_players(*(one.id for one in players))
        if running_challenges_of(challenger).filter(organiser=challenger).count() >= MAX_RUNNING:
            raise Refusal(
                "too_many",
                gettext_noop("You can have at most %(max)d unfinished challenges of your own"),
                max=MAX_RUNNING,
            )
        if opponent:
            _require_can_challenge(challenger, opponent, ip_address)
            challenge.seat(opponent)
        challenge.save(force_insert=True)
        for player in players:
            challenge.entrants.create(player=player)
        timetable.plan_close(challenge)
        if opponent:
            record(CHALLENGED, competition_id=challenge.id, readers=[opponent.id])
    _NEW_CHALLENGES.count(ip_address)
    return challenge


def rematch(challenge: Challenge, player: Player, ip_address: str) -> Challenge:
    """Both may press the button, so a newer challenge between the two is the rematch."""
    if not challenge.has_player(player) or (rival := challenge.rival_of(player)) is None:
        raise Refusal("not_allowed", gettext_noop("Only its two players can call a rematch"))
    if challenge.is_running:
        raise Refusal("not_ended", gettext_noop("A rematch can be called once this one has ended"))
    with transaction.atomic():
        lock_players(player.id, rival.id)
        newer = between(player, rival).filter(
            opens_at__gt=challenge.opens_at, closes_at__gt=timezone.now(), closed=False
        )
        return newer.order_by("opens_at").first() or create(
            player, ip_address, rival, challenge.last_number, challenge.card_rules
        )


def next_game(challenge: Challenge, player: Player, *, autoplay: bool) -> tuple[Game, bool]:
    """As in a tournament. Whoever is first to ask takes the opponent's place, if that is free."""
    require_running(challenge)
    if not challenge.has_player(player):
        take_place(challenge, player)
    return entering.next_game(challenge, player, autoplay=autoplay)


@transaction.atomic
def take_place(challenge: Challenge, player: Player) -> None:
    lock_players(player.id, challenge.challenger.id)
    entering.lock(challenge)
    require_running(challenge)
    if challenge.has_player(player):
        return
    if challenge.opponent_id or is_blocked_between(player.id, challenge.challenger.id):
        raise challenge.not_found()
    challenge.seat(player)
    challenge.save()
    entering.join(challenge, player)


def require_running(challenge: Challenge) -> None:
    if challenge.cancelled:
        raise Refusal("not_open", gettext_noop("This challenge was declined or withdrawn"))
    if challenge.phase is not TournamentPhase.RUNNING:
        raise Refusal("not_open", gettext_noop("This challenge has finished"))


def _require_can_challenge(challenger: Player, opponent: Player, ip_address: str) -> None:
    if opponent.id == challenger.id:
        raise Refusal("not_allowed", gettext_noop("You cannot challenge yourself"))
    if has_blocked(challenger.id, opponent.id):
        raise Refusal(
            "not_allowed", gettext_noop("You have blocked this player — unblock them first")
        )
    opponent.refresh_from_db()
    # One answer for all of these, so that it does not tell of a block.
    if opponent.erased or opponent.suspended or has_blocked(opponent.id, challenger.id):
        raise Refusal("not_allowed", gettext_noop("This player cannot be challenged"))
    recent = _unanswered(opponent).filter(opens_at__gt=timezone.now() - LASTS)
    if recent.filter(organiser=challenger).count() >= MAX_UNANSWERED:
        raise Refusal(
            "too_many",
            gettext_noop("This player has not played %(max)d of your challenges of this week"),
            max=MAX_UNANSWERED,
        )
    if recent.filter(closes_at__gt=timezone.now()).count() >= MAX_WAITING:
        raise Refusal("too_many", gettext_noop("This player has too many challenges waiting"))
    if not between(challenger, opponent).exists():
        _FROM_STRANGERS.spend(ip_address, opponent.id)


def _unanswered(opponent: Player) -> QuerySet[Challenge]:
    played = Game.objects.filter(competition=OuterRef("pk"), player=opponent)
    return opponent.challenges_received.filter(~Exists(played))
