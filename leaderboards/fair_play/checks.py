"""The checks of an ended game. Each finding is a flag, and only a copied line can hold a win."""

from collections.abc import Iterator
from contextlib import suppress
from statistics import median_low
from typing import Any, NamedTuple

from games.jobs.handlers import Work
from games.log import BadEvent
from games.seals import sealed_to_anyone
from games.store.models import Game
from games.store.summaries import VerifiedLog, verified_log
from leaderboards.fair_play import lines
from leaderboards.fair_play.earlier_looks import find_earlier_look, look_by_adopted_guest
from leaderboards.fair_play.first_ten import queue_competition, reaches_first_ten
from leaderboards.fair_play.lines import Likeness
from leaderboards.fair_play.own_records import OwnRecord
from leaderboards.moderation.auditing import Damage
from leaderboards.moderation.cases import add_cheat_flags
from leaderboards.moderation.holds import hold
from leaderboards.moderation.models import CheatFlag
from leaderboards.results.game_results import is_checked
from leaderboards.results.models import Result
from leaderboards.scoring.cheat_detection import Rhythm, even_timing
from leaderboards.scoring.copied_lines import Steps

Kind = CheatFlag.Kind

CHECK_FOR_ADOPTED_LOOK = "check_for_adopted_look"
"""Its key is the id of a won game."""


class Finding(NamedTuple):
    """A flag, which may be about another game than the one that was checked."""

    game: Game
    kind: Kind
    params: dict[str, Any]
    """They are stored, so their names must not change."""
    group: str = ""
    is_strong: bool = False


class Checked(NamedTuple):
    findings: list[Finding]
    may_hold: bool = False
    leading: frozenset[Game] = frozenset()
    """Those of the findings' games that are in a leaderboard's first ten."""
    closest: tuple[Game, Likeness] | None = None


def check_win(work: Work) -> Checked:
    """It may wait for the solver."""
    game = Game.objects.select_related("result", "snapshot").get(id=work.key)
    try:
        verified = verified_log(game)
    except BadEvent as error:
        damage = Finding(game, Kind.DAMAGE, Damage("log", str(error))._asdict(), is_strong=True)
        return Checked([damage])
    steps, is_shared = lines.kept_steps(verified), lines.has_shared_deal(game)
    sources, copies = _sources_and_copies(game, steps, is_shared=is_shared)
    rhythm = rhythm_of(verified)
    copied = next(filter(None, (_copied(game, rhythm, source) for source in sources)), None)
    findings = [
        *([copied] if copied else []),
        *copies,
        *_in_timing(game, verified, rhythm),
        *_against_record(game.result),
        *(_earlier_look(game, steps, rhythm) if is_shared else ()),
    ]
    closest = max(sources, key=lambda one: one.match.share, default=None)
    return _checked(work, findings)._replace(closest=closest and (game, closest))


def compare_line(work: Work) -> Checked:
    """For a game that is no ranked win, but that one may have copied, or may copy later."""
    game = Game.objects.select_related("snapshot").get(id=work.key)
    may_be_played = not game.mode.ranked and game.deal and sealed_to_anyone([game.deal])
    if lines.has_shared_deal(game) or may_be_played:
        with suppress(BadEvent):
            steps = lines.kept_steps(verified_log(game))
            return _checked(work, _sources_and_copies(game, steps, is_shared=True)[1])
    return Checked([])


def check_for_adopted_look(work: Work) -> Checked:
    """For a win whose other checks may have been made before its player adopted the guest."""
    game = Game.objects.select_related("result").get(id=work.key)
    with suppress(BadEvent):
        if is_checked(game.result) and (
            look := look_by_adopted_guest(game, lines.kept_steps(verified_log(game)))
        ):
            return _checked(work, [Finding(game, Kind.EARLIER_LOOK, look._asdict())])
    return Checked([])


def store(checked: Checked) -> None:
    if checked.closest:
        lines.record_closest(*checked.closest)
    # In one order, so that two checks cannot wait for each other's players.
    for game, kind, params, group, is_strong in sorted(checked.findings, key=_player_id):
        if is_strong and checked.may_hold:
            hold(game, kind, params, group)
            continue
        opens_case = is_strong or game in checked.leading
        flag = CheatFlag(kind=kind, params=params, group=group, opens_case=opens_case)
        add_cheat_flags(game, [flag])
        if game.competition and not opens_case:
            queue_competition(game.competition)


def _checked(work: Work, findings: list[Finding]) -> Checked:
    flagged = {finding.game for finding in findings}
    leading = frozenset(game for game in flagged if reaches_first_ten(game.result))
    return Checked(findings, may_hold=float(max(work.details) or 0) > 0, leading=leading)


def _player_id(finding: Finding) -> str:
    return finding.game.player_id


def rhythm_of(verified: VerifiedLog) -> Rhythm:
    return Rhythm.of(verified.history.events, verified.summary.undone)


def _sources_and_copies(
    game: Game, steps: Steps, *, is_shared: bool
) -> tuple[list[Likeness], list[Finding]]:
    """The lines that the game may have come from, and the flags on the wins that came from it."""
    sources: list[Likeness] = []
    copies: list[Finding] = []
    for like in lines.most_like(game, steps, is_shared=is_shared):
        # Another's damaged log is for the audit to find.
        with suppress(BadEvent):
            other = like.game
            if other is None or like.match.margin < 0 or lines.came_later(game, other):
                sources.append(like)
            elif hasattr(other, "result") and is_checked(other.result):
                source = Likeness(like.match, game)
                copies += filter(None, [_copied(other, rhythm_of(verified_log(other)), source)])
    return sources, copies


def _copied(game: Game, rhythm: Rhythm, source: Likeness) -> Finding | None:
    match, other = source
    if not ((is_strong := match.is_beyond_chance(rhythm.search_s)) or match.is_suspect):
        return None
    params = {
        "percent": round(100 * match.share),
        "shared": match.shared,
        "detours": match.detours,
        "search_s": round(rhythm.search_s),
        "other_game": other and other.id,
    }
    return Finding(game, Kind.COPIED_LINE, params, _origin_of(other, game), is_strong)


def _origin_of(source: Game | None, copy: Game) -> str:
    """What a copy and all copies of it have as their flags' group."""
    if source is None:
        return f"solver:{copy.setup.key}"
    flags = source.cheat_flags.filter(kind=Kind.COPIED_LINE)
    return flags.values_list("group", flat=True).first() or source.id


def _in_timing(game: Game, verified: VerifiedLog, rhythm: Rhythm) -> Iterator[Finding]:
    if timing := even_timing(verified.history.events):
        yield Finding(game, Kind.EVEN_TIMING, timing._asdict())
    if rhythm.looks_transcribed:
        params = {
            "seconds": round(rhythm.first_pause_ms / 1000),
            "moves": game.result.moves,
            "gap_s": rhythm.usual_gap_ms / 1000,
        }
        yield Finding(game, Kind.TRANSCRIBED, params)


def _against_record(win: Result) -> Iterator[Finding]:
    if (record := OwnRecord.before(win)).is_far_outdone_by(win):
        params = {
            "seconds": win.time_ms // 1000,
            "moves": win.moves,
            "wins": len(record.times_ms),
            "usual_s": median_low(record.times_ms) // 1000,
            "usual_moves": median_low(record.lengths),
        }
        yield Finding(win.game, Kind.FAR_AHEAD, params)


def _earlier_look(game: Game, steps: Steps, rhythm: Rhythm) -> Iterator[Finding]:
    if look := find_earlier_look(game, steps, is_fluent=rhythm.is_fluent):
        yield Finding(game, Kind.EARLIER_LOOK, look._asdict())
