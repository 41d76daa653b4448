"""Keeping a bracket in line with its results: deciding matches, and opening those that follow."""

from collections.abc import Iterable, Iterator, Sequence
from datetime import timedelta
from operator import attrgetter
from typing import NamedTuple

from django.db.models import Q
from django.utils import timezone

from games.competitions.changes import PLACE
from games.competitions.models import Competition
from games.daily.days import was_a_daily
from games.infra.background import short_transaction
from games.jobs.handlers import Work
from games.jobs.queue import cancel, enqueue, schedule, waiting
from games.knockouts import legs as match_legs
from games.knockouts.access import find_match
from games.knockouts.changes import ADVANCE, OPEN, queue_competition, show_change
from games.knockouts.models import Decided, Knockout, KnockoutPhase, Leg, Match, Seed
from games.outages.heartbeat import confirmed_now
from games.play.ranked_deals import draw_deal
from games.races.models import Race
from games.refusal import Refusal
from games.tournaments.drafts import MAX_SET_DEALS
from games.tournaments.models import Tournament, TournamentPhase
from leaderboards.knockouts import telling
from leaderboards.knockouts.deals import Play, play_of
from leaderboards.knockouts.verdicts import Verdict, disqualified_in, verdict_of
from leaderboards.knockouts.won_races import end_if_won
from leaderboards.scoring import brackets

_DRAW_AGAIN_AFTER = timedelta(seconds=3)
# Nothing says when a moderator has reopened it.
_LOOK_AGAIN_IF_CLOSED = timedelta(minutes=1)

_projected = attrgetter("winner_id", "decided", "wins", "provisional", "disputed")


class _Step(NamedTuple):
    was_changed: bool = False
    is_decided: bool = False
    needs_deal: bool = False
    """For its next race."""


def advance(knockout: Knockout, numbers: Iterable[int] | None = None) -> list[int]:
    """Bring these matches, or all, up to date, and those that they lead to. Returns the changed.

    It may wait for the solver, so call it outside a transaction.
    """
    final = (1 << knockout.rounds) - 1
    # A change to any match may have reopened the final.
    due = {*(range(1, final) if numbers is None else numbers), final}
    changed = []
    while due:
        due.remove(number := min(due))
        step = _settle(knockout, number)
        if step.needs_deal:
            _open_race(knockout, number)
        if step.was_changed:
            changed.append(number)
        if step.is_decided and (place := brackets.next_place(number, knockout.rounds)):
            due.add(place.match)
    knockout.refresh_from_db()
    return changed


def advance_player(knockout: Knockout, player_id: str) -> None:
    """`advance` for the matches of one player."""
    own = knockout.matches.filter(Q(upper__player=player_id) | Q(lower__player=player_id))
    advance(knockout, own.values_list("number", flat=True))


def advance_queued(work: Work) -> None:
    numbers = map(int, work.details) if all(work.details) else None
    advance(Knockout.objects.get(pk=work.key), numbers)


def open_knockout(work: Work) -> None:
    enqueue(ADVANCE, work.key)
    show_change(work.key)


def queue_placed_match(competition: Competition, **_: object) -> None:
    """A set is placed at its deadline, and a race when it has ended."""
    if competition.part_of_id:
        queue_competition(competition)


def repair(knockout_id: str) -> Iterator[str]:
    was_waiting = waiting(ADVANCE, OPEN).filter(key=knockout_id).exists()
    for number in advance(Knockout.objects.get(pk=knockout_id)):
        if not was_waiting:
            yield f"Match {number} of knockout {knockout_id} was wrong"


def following(match: Match) -> tuple[Match, int] | None:
    """The match that its winner plays next, and on which side."""
    place = brackets.next_place(match.number, match.knockout.rounds)
    return place and (find_match(match.knockout, place.match), place.side)


def send_on(match: Match, winner: Seed | None) -> None:
    """Put the winner in the next match, which starts afresh, as do those after it."""
    if (found := following(match)) is None:
        return
    later, side = found
    if later.sides[side] == winner:
        return
    if later.sides[side] and (staying := later.sides[1 - side]):
        telling.tell_restarted(later, staying)
    match_legs.drop_all(later)
    send_on(later, None)
    setattr(later, ("upper", "lower")[side], winner)
    later.awarded_to, later.awarded_by, later.reason = None, None, ""
    later.winner, later.decided, later.upper_wins, later.lower_wins = None, "", 0, 0
    later.provisional = later.disputed = False
    later.save()
    show_change(match.knockout_id)


def _open_race(knockout: Knockout, number: int) -> None:
    try:
        deal = draw_deal(was_a_daily, for_event=True)
    except Refusal:
        enqueue(ADVANCE, knockout.id, detail=str(number), due_at=timezone.now() + _DRAW_AGAIN_AFTER)
    else:
        _settle(knockout, number, deal)


@short_transaction()
def _settle(knockout: Knockout, number: int, deal: int | None = None) -> _Step:
    knockout.lock()
    if knockout.cancelled:
        return _Step()
    match = find_match(knockout, number)
    legs = match_legs.lock_legs(match)
    play = play_of(match, legs)
    before, earlier_winner = _projected(match), match.winner
    _decide(match, legs, play)
    if was_changed := _projected(match) != before:
        match.save()
        show_change(knockout.id)
        if match.winner and match.winner != earlier_winner and not match.is_bye:
            telling.tell_decided(match)
    send_on(match, match.winner)
    if match.is_final:
        _open_or_close(knockout, match)
    if was_changed and knockout.closes_at:
        enqueue(PLACE, knockout.id)
    if match.winner:
        for leg in legs[-1:] if play.is_open else ():
            match_legs.end(leg)
        return _Step(was_changed, is_decided=True)
    return _Step(was_changed, needs_deal=_play_on(match, legs, play, deal))


def _decide(match: Match, legs: Sequence[Leg], play: Play) -> None:
    """Sets the match's projected fields, without saving it."""
    verdict, was_disputed = verdict_of(match, legs, play), match.disputed
    awarded = match.awarded_to
    if awarded and awarded.player_id not in disqualified_in(match, legs):
        verdict = Verdict(awarded, Decided.ORGANISER)
    match.disputed = False
    found = following(match)
    went_on = found[0].sides[found[1]] if found else None
    if found and went_on and went_on != verdict.winner and _is_under_way(found[0]):
        match.disputed = went_on != awarded
        verdict = Verdict(went_on, Decided.PLAY if match.disputed else Decided.ORGANISER)
    match.winner, match.decided = verdict
    # A set is blind, so its score is kept back until it is over.
    is_blind = not (match.winner or match.live)
    match.upper_wins, match.lower_wins = (0, 0) if is_blind else play.score.wins
    match.provisional = not is_blind and play.held and match.decided in ("", Decided.PLAY)
    if match.disputed and not was_disputed:
        telling.tell_disputed(match)


def _is_under_way(match: Match) -> bool:
    """Also if it was a walkover, and its winner has begun a later one."""
    if match_legs.has_begun(match):
        return True
    found = following(match) if match.winner else None
    return found is not None and _is_under_way(found[0])


def _play_on(match: Match, legs: Sequence[Leg], play: Play, deal: int | None) -> bool:
    """Give an undecided match something to play. Returns true if that needs a deal."""
    knockout, latest = match.knockout, legs[-1].part if legs else None
    if len(match.seeds) < 2 or knockout.phase is KnockoutPhase.SCHEDULED:
        return False
    if knockout.closed or knockout.club.closed:
        schedule(OPEN, knockout.id, timezone.now() + _LOOK_AGAIN_IF_CLOSED)
        return False
    if play.is_played_out:
        assert isinstance(latest, Tournament)
        if latest.phase is TournamentPhase.RUNNING and latest.last_number < MAX_SET_DEALS:
            match_legs.add_deal(latest)
            telling.tell_level(match)
            show_change(knockout.id)
    if play.is_open:
        if isinstance(latest, Race):
            end_if_won(match, latest)
        return False
    if not match.live:
        leg = match_legs.open_set(match, brackets.deals_left(play.score, knockout.best_of))
    elif deal is None:
        return True
    else:
        leg = match_legs.open_race(match, deal, latest if isinstance(latest, Race) else None)
    if not (match.live and legs):
        telling.tell_opened(match, leg)
    show_change(knockout.id)
    return False


def _open_or_close(knockout: Knockout, final: Match) -> None:
    if bool(final.winner) == bool(knockout.closes_at):
        return
    knockout.closes_at = confirmed_now() if final.winner else None
    # A forfeit can decide it before it has opened.
    knockout.opens_at = min(knockout.opens_at, knockout.closes_at or knockout.opens_at)
    knockout.save(update_fields=["opens_at", "closes_at"])
    show_change(knockout.id)
    if final.winner:
        enqueue(PLACE, knockout.id)
    else:
        cancel(PLACE, knockout.id)
        knockout.placings.all().delete()
