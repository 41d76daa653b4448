"""Making a knockout, and what its club's organisers can do.

Each change is queued too, so that the bracket follows it even if its request goes no further.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta

from django.db import transaction
from django.utils import timezone

from games.clubs import membership
from games.clubs.models import Club
from games.competitions.activities import tell
from games.competitions.changes import ANNOUNCE_RESULT
from games.jobs.queue import cancel as cancel_jobs
from games.jobs.queue import enqueue, schedule
from games.knockouts import legs
from games.knockouts.access import find_match
from games.knockouts.changes import ADVANCE, OPEN, queue_match, show_change
from games.knockouts.leaving import require_standing, require_unfinished
from games.knockouts.models import BEST_OF, Decided, Knockout, KnockoutPhase, Match, Seed
from games.players.models import Player
from games.players.rate_limits import RateLimit
from games.players.words import refuse_blocked_words
from games.races import rooms
from games.refusal import Malformed, Refusal, gettext_noop
from games.tournaments import drafts
from games.tournaments.models import Tournament, TournamentPhase, Window
from games.tournaments.organising import reschedule
from leaderboards.knockouts import telling
from leaderboards.knockouts.advancing import advance, send_on
from leaderboards.knockouts.deals import play_of
from leaderboards.knockouts.seeding import check_players
from leaderboards.knockouts.verdicts import disqualified_in, verdict_of
from leaderboards.moderation.reasons import clean_reason
from leaderboards.scoring import brackets

DEFAULT_BEST_OF = 3
DEFAULT_ROUND_LENGTH_S = 7 * 24 * 3600
ROUND_LENGTHS_S = range(20, 31 * 24 * 3600 + 1)
MAX_UNFINISHED_PER_CLUB = 20
# The request opens the first matches itself, and the job would only get in its way.
_HEAD_START = timedelta(seconds=3)
# The job opens the others, so that a large bracket does not keep its organiser waiting.
_OPENED_BY_REQUEST = 4

_NEW_KNOCKOUTS = RateLimit(
    "knockouts",
    "200/hour",
    gettext_noop("This IP address has made 200 knockouts in an hour — try again later"),
)


@dataclass(frozen=True, kw_only=True)
class Draft:
    name: str
    club: Club
    player_ids: Sequence[str]
    """The top seed first."""
    best_of: int = DEFAULT_BEST_OF
    round_length_s: int = DEFAULT_ROUND_LENGTH_S
    opens_at: datetime | None = None
    """None to open at once."""
    live_final: bool = False

    def check(self) -> None:
        """Raises `Malformed`."""
        check_players(self.player_ids, self.club)
        if self.best_of not in BEST_OF:
            raise Malformed(gettext_noop("A match is best of 1, 3 or 5 deals"))
        if self.round_length_s not in ROUND_LENGTHS_S:
            raise Malformed(gettext_noop("The time for a match is from 20 seconds to 31 days"))
        if self.opens_at:
            drafts.check_opening(self.opens_at)


def create(organiser: Player, ip_address: str, draft: Draft) -> Knockout:
    membership.require_guests_allowed(organiser)
    knockout = Knockout(
        organiser=organiser,
        club=draft.club,
        best_of=draft.best_of,
        round_length_s=draft.round_length_s,
        rounds=brackets.round_count(len(draft.player_ids)),
    )
    knockout.set_name(draft.name)
    _NEW_KNOCKOUTS.check(ip_address)
    with transaction.atomic():
        # Nobody can leave the club unnoticed, and no two requests pass the limit together.
        membership.lock(draft.club)
        membership.require_organiser(draft.club, organiser)
        draft.check()
        _require_room_in(draft.club)
        knockout.opens_at = (draft.opens_at or timezone.now()).astimezone(UTC)
        knockout.save(force_insert=True)
        paired = [one.number for one in _draw_bracket(knockout, draft) if len(one.seeds) == 2]
        enqueue(OPEN, knockout.id, due_at=max(knockout.opens_at, timezone.now() + _HEAD_START))
        # Its placings wake this job, as soon as there are any.
        at_the_latest = timedelta(seconds=knockout.rounds * knockout.round_length_s)
        enqueue(ANNOUNCE_RESULT, knockout.id, due_at=knockout.opens_at + at_the_latest)
        tell(knockout, telling.DRAWN)
    _NEW_KNOCKOUTS.count(ip_address)
    advance(knockout, paired[:_OPENED_BY_REQUEST])
    if paired[_OPENED_BY_REQUEST:]:
        enqueue(ADVANCE, knockout.id)
    return knockout


@transaction.atomic
def cancel(knockout: Knockout, organiser: Player) -> None:
    """It has no champion. The matches that are decided stay on its page."""
    _lock_for(knockout, organiser)
    require_unfinished(knockout)
    knockout.cancelled, knockout.closes_at = True, timezone.now()
    knockout.opens_at = min(knockout.opens_at, knockout.closes_at)
    knockout.save(update_fields=["cancelled", "opens_at", "closes_at"])
    for match in knockout.matches.filter(winner=None).order_by("number"):
        for leg in match.current_legs():
            legs.end(leg, cancelled=True)
    cancel_jobs(OPEN, knockout.id)
    schedule(ANNOUNCE_RESULT, knockout.id, knockout.closes_at)
    show_change(knockout.id)


def set_live(knockout: Knockout, organiser: Player, number: int, *, live: bool) -> None:
    """Until a game of the match is dealt. Its players need not be known."""
    with transaction.atomic():
        match = _undecided_match(knockout, organiser, number)
        if match.live == live:
            return
        if legs.has_begun(match):
            raise Refusal(
                "has_played", gettext_noop("This match has begun, so it goes on as it is")
            )
        legs.drop_all(match)
        match.live = live
        _save(match)
    advance(knockout, [number])


def start_race(knockout: Knockout, organiser: Player, number: int) -> None:
    membership.require_organiser(knockout.club, organiser)
    match = find_match(knockout, number)
    if not match.live or (leg := match.current_legs().last()) is None:
        raise Refusal("not_open", gettext_noop("This match has no race to start"))
    rooms.start(leg.competition_id, organiser)


@transaction.atomic
def extend(
    knockout: Knockout, organiser: Player, number: int, closes_at: datetime | None = None
) -> None:
    """Put off the deadline of a match that is a set, by a day unless a time is given."""
    played = [leg.part for leg in legs.lock_legs(_undecided_match(knockout, organiser, number))]
    latest = played[-1] if played else None
    if not isinstance(latest, Tournament) or latest.phase is not TournamentPhase.RUNNING:
        raise Refusal("not_open", gettext_noop("This match has no deadline to put off"))
    closes_at = closes_at or latest.closes_at + timedelta(days=1)
    if closes_at <= latest.closes_at:
        raise Malformed(gettext_noop("The new closing time must be later than the present one"))
    drafts.check_length(latest, closes_at - latest.opens_at)
    reschedule(latest, Window(latest.opens_at, closes_at.astimezone(UTC)))
    show_change(knockout.id)


def award(knockout: Knockout, organiser: Player, number: int, player_id: str, reason: str) -> None:
    """Decide a match whose games have not, or whose result a ruling has put in dispute.

    If another player had gone on, all that followed from that is played again.
    """
    with transaction.atomic():
        _lock_for(knockout, organiser)
        require_standing(knockout)
        match = find_match(knockout, number)
        if not can_be_awarded(match):
            raise Refusal(
                "not_open", gettext_noop("Only an open match or a disputed one can be awarded")
            )
        refuse_blocked_words(reason := clean_reason(reason))
        match.awarded_to = seed = _require_can_win(match, organiser, player_id)
        match.awarded_by, match.reason = organiser, reason
        _save(match)
        send_on(match, seed)
    advance(knockout, [number])


def can_be_awarded(match: Match) -> bool:
    """An award can be corrected, too."""
    has_opened = len(match.seeds) == 2 and match.knockout.phase is not KnockoutPhase.SCHEDULED
    return has_opened and (match.winner is None or match.disputed or bool(match.awarded_to_id))


def _require_can_win(match: Match, organiser: Player, player_id: str) -> Seed:
    if player_id not in match.player_ids:
        raise Malformed(gettext_noop("Choose one of the match’s two players"))
    seed, played = match.seeds[match.player_ids.index(player_id)], legs.lock_legs(match)
    if player_id in disqualified_in(match, played) and seed != match.winner:
        raise Refusal("not_allowed", gettext_noop("This player is disqualified"))
    by_games = verdict_of(match, played, play_of(match, played)).winner
    if player_id == organiser.id and seed != by_games:
        raise Refusal("own_case", gettext_noop("You cannot award a match to yourself"))
    return seed


def _require_room_in(club: Club) -> None:
    if Knockout.objects.filter(club=club, closes_at=None).count() >= MAX_UNFINISHED_PER_CLUB:
        raise Refusal(
            "too_many",
            gettext_noop("A club can have at most %(max)d unfinished knockouts"),
            max=MAX_UNFINISHED_PER_CLUB,
        )


def _draw_bracket(knockout: Knockout, draft: Draft) -> list[Match]:
    seeds = Seed.objects.bulk_create(
        Seed(knockout=knockout, number=number, player_id=player_id)
        for number, player_id in enumerate(draft.player_ids, 1)
    )
    matches = [
        Match(knockout=knockout, number=number, round=round_number)
        for round_number in range(1, knockout.rounds + 1)
        for number in brackets.matches_in(round_number, knockout.rounds)
    ]
    for match, (upper, lower) in zip(matches, brackets.first_round(len(seeds)), strict=False):
        match.upper, match.lower = seeds[upper - 1], seeds[lower - 1] if lower else None
        if match.is_bye and (place := brackets.next_place(match.number, knockout.rounds)):
            match.winner, match.decided = match.upper, Decided.BYE
            setattr(matches[place.match - 1], ("upper", "lower")[place.side], match.upper)
    matches[-1].live = draft.live_final
    return Match.objects.bulk_create(matches)


def _undecided_match(knockout: Knockout, organiser: Player, number: int) -> Match:
    _lock_for(knockout, organiser)
    require_unfinished(knockout)
    if (match := find_match(knockout, number)).winner:
        raise Refusal("not_open", gettext_noop("This match is decided"))
    return match


def _lock_for(knockout: Knockout, organiser: Player) -> None:
    knockout.lock()
    membership.require_organiser(knockout.club, organiser)


def _save(match: Match) -> None:
    match.save()
    queue_match(match)
    show_change(match.knockout_id)
