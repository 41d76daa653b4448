"""Joining a tournament, and getting its deals one after another."""

from contextlib import suppress
from typing import NamedTuple

from django.db import transaction
from django.utils import timezone

from games.clubs.membership import require_can_join, require_guests_allowed
from games.clubs.models import Club
from games.competitions.changes import JOINED, queue_standings
from games.competitions.entry import require_admitted, still_admitted, stop_games
from games.competitions.models import StopCause
from games.infra.pubsub import Topic, hub
from games.outages.heartbeat import confirmed_now
from games.play.lifecycle import EXPIRY_GRACE, close_game, start_game
from games.players.models import Player
from games.players.rate_limits import RateLimit
from games.refusal import Refusal, gettext_noop, refusal_from
from games.store.models import Game
from games.tournaments.deals import deal_of, draw_ahead
from games.tournaments.models import Entrant, Tournament, TournamentGame, TournamentPhase

MAX_ENTRANTS = 5000
MAX_ENTRIES_PER_PLAYER = 200
"""Counting only tournaments that have not closed."""

# Resigning over and over would keep the solver drawing deals. The longest set fits within it.
_STARTS = RateLimit(
    "tournament-starts",
    "60/minute",
    gettext_noop("You have started 60 tournament games in a minute — wait a moment"),
)


class EntrantProgress(NamedTuple):
    removed: bool
    """By an organiser. They cannot enter again."""
    games_started: int
    open_game: Game | None
    next_number: int | None
    """None if no deal is left for them."""


def join(tournament: Tournament, player: Player) -> Entrant:
    """Enter a player. Joining twice changes nothing, and a former entrant gets their games back."""
    _require_can_enter(tournament, player)
    entrant = entrant_of(tournament, player)
    return entrant if entrant and not entrant.removed else _add_entrant(tournament, player)


def why_barred(tournament: Tournament, player: Player | None) -> Refusal | None:
    """Why the player cannot take part, even by joining its club on the way."""
    refusal = refusal_from(_require_can_enter, tournament, player)
    if refusal and refusal.code == "not_member" and tournament.club:
        refusal = refusal_from(require_can_join, tournament.club, player)
    entrant = entrant_of(tournament, player)
    if refusal or (entrant and not entrant.removed):
        return refusal
    return refusal_from(_require_room, tournament, player)


@transaction.atomic
def withdraw(tournament: Tournament, player: Player) -> None:
    """Take an entry back, but only before the first game: rejoining would give a second try."""
    lock(tournament)
    if (entrant := entrant_of(tournament, player)) is None or entrant.removed:
        return
    if tournament.match_url:
        raise Refusal("not_allowed", gettext_noop("This is a match, so leave its knockout instead"))
    if entrant.games.exists():
        raise Refusal("has_played", gettext_noop("You have played here, so your results stay"))
    entrant.delete()
    hub.publish_on_commit(Topic.COMPETITION, tournament.id)


def exclude(tournament: Tournament, player: Player, cause: StopCause) -> None:
    """Take an entrant out of the standings, and end their game. Hold the tournament's lock."""
    if tournament.entrants.filter(player=player).update(removed=True):
        stop_games(tournament.games.filter(player=player), cause)
        hub.publish_on_commit(Topic.COMPETITION, tournament.id)


def change_removal(competition: Tournament, player: Player, removed: bool, **_: object) -> None:
    """Take an entrant out of the standings and end their game, or let them back in."""
    lock(competition)
    is_over = competition.phase is TournamentPhase.FINISHED
    if removed:
        exclude(competition, player, StopCause.REMOVED)
    elif is_over or (not player.erased and still_admitted(competition, [player.id])):
        competition.entrants.filter(player=player).update(removed=False)


def leave_club_tournaments(club: Club, player: Player, **_: object) -> None:
    """Take a former member out of the club's tournaments that have not closed.

    An entry with games stays, out of the standings, so that coming back gives no second try.
    """
    unfinished = Tournament.objects.filter(club=club, closes_at__gt=confirmed_now())
    # Each is locked, even without them in it, since they may be joining it right now.
    list(unfinished.select_for_update(no_key=True).order_by("pk").values_list("pk", "format"))
    for tournament in unfinished.filter(entrants__player=player):
        exclude(tournament, player, StopCause.LEFT_CLUB)
        if not tournament.removals.filter(player=player).exists():
            tournament.entrants.filter(player=player, games=None).delete()


def withdraw_everywhere(player: Player) -> None:
    """For a player who is leaving the site. Where they have played, their results stay."""
    entered = Tournament.entered_by(player).filter(closes_at__gt=confirmed_now())
    for tournament in entered.order_by("pk"):
        with suppress(Refusal):
            withdraw(tournament, player)


def next_game(
    tournament: Tournament,
    player: Player,
    *,
    autoplay: bool,
) -> tuple[Game, bool]:
    """The player's open game or else a new one, and whether this call started it. It also joins."""
    _require_running(tournament)
    entrant = join(tournament, player)
    if latest := latest_game(entrant):
        if _is_open(latest.game):
            return latest.game, False
        if not latest.game.snapshot.ended:
            close_game(latest.game)
    number = latest.number + 1 if latest else 1
    if number > tournament.last_number:
        raise Refusal("no_more_deals", gettext_noop("You have played all of the deals"))
    _STARTS.spend(player.id)
    setup = deal_of(tournament, number).setup
    with transaction.atomic():
        # An extension, a cancellation or a removal either waits for this game, or is seen here.
        lock(tournament)
        _require_running(tournament)
        entrant = join(tournament, player)
        if started_meanwhile := entrant.games.filter(number=number).first():
            return started_meanwhile.game, False
        game = start_game(
            player,
            tournament.mode,
            setup,
            autoplay=autoplay,
            deadline=tournament.deadline_of_game(timezone.now()),
            competition_id=tournament.id,
            strict=tournament.strict,
            difficulty=tournament.planned_deal(number)[1],
        )
        entrant.games.create(game=game, number=number)
        draw_ahead(tournament, number + 1)
        hub.publish_on_commit(Topic.COMPETITION, tournament.id)
    return game, True


def progress_of(tournament: Tournament, player: Player | None) -> EntrantProgress | None:
    """None if the player has not entered."""
    if (entrant := entrant_of(tournament, player)) is None:
        return None
    if entrant.removed and not tournament.removals.filter(player=entrant.player_id).exists():
        return None
    latest = latest_game(entrant)
    started = latest.number if latest else 0
    open_game = latest.game if latest and _is_open(latest.game) else None
    has_next = not entrant.removed and started < tournament.last_number
    return EntrantProgress(entrant.removed, started, open_game, started + 1 if has_next else None)


def entrant_of(tournament: Tournament, player: Player | None) -> Entrant | None:
    return tournament.entrants.filter(player=player).first() if player else None


def latest_game(entrant: Entrant) -> TournamentGame | None:
    return entrant.games.select_related("game__snapshot", "game__player").order_by("number").last()


def require_not_over(tournament: Tournament) -> None:
    if tournament.closed:
        raise Refusal("closed", gettext_noop("A moderator has closed this tournament"))
    if tournament.cancelled:
        raise Refusal("not_open", gettext_noop("This tournament was cancelled"))
    if tournament.phase is TournamentPhase.FINISHED:
        raise Refusal("not_open", gettext_noop("This tournament has finished"))


def lock(tournament: Tournament) -> None:
    """Reload it, and make other changes to it wait until this transaction ends."""
    tournament.refresh_from_db(
        from_queryset=type(tournament).objects.select_for_update(no_key=True)
    )


@transaction.atomic
def _add_entrant(tournament: Tournament, player: Player) -> Entrant:
    lock(tournament)
    _require_can_enter(tournament, player)
    if (entrant := entrant_of(tournament, player)) and not entrant.removed:
        return entrant
    _require_room(tournament, player)
    hub.publish_on_commit(Topic.COMPETITION, tournament.id)
    # A player whom a moderator has removed from the leaderboards is left out from the start.
    queue_standings(player.id, [tournament.id], JOINED)
    if tournament.phase is TournamentPhase.RUNNING:
        draw_ahead(tournament, 1)
    return tournament.entrants.update_or_create(player=player, defaults={"removed": False})[0]


def _require_room(tournament: Tournament, player: Player | None) -> None:
    if tournament.entrants.filter(removed=False).count() >= MAX_ENTRANTS:
        raise Refusal(
            "too_many",
            gettext_noop("This tournament is full: it has %(max)d entrants"),
            max=MAX_ENTRANTS,
        )
    if player is None:
        return
    # Each kind is counted by itself, so that others' challenges cannot use up a player's entries.
    unfinished = player.entrants.filter(
        removed=False, tournament__kind=tournament.kind, tournament__closes_at__gt=timezone.now()
    )
    if unfinished.count() >= MAX_ENTRIES_PER_PLAYER:
        raise Refusal(
            "too_many",
            gettext_noop("You can be in at most %(max)d unfinished tournaments"),
            max=MAX_ENTRIES_PER_PLAYER,
        )


def _require_can_enter(tournament: Tournament, player: Player | None) -> None:
    require_not_over(tournament)
    if not tournament.private:
        require_guests_allowed(player)
    require_admitted(tournament, player)


def _is_open(game: Game) -> bool:
    """An overdue game is not, even if no background task has expired it yet."""
    overdue = game.fixed_deadline and game.fixed_deadline + EXPIRY_GRACE <= confirmed_now()
    return not (game.snapshot.ended or overdue)


def _require_running(tournament: Tournament) -> None:
    require_not_over(tournament)
    if tournament.phase is TournamentPhase.SCHEDULED:
        raise Refusal("not_open", gettext_noop("This tournament has not opened yet"))
