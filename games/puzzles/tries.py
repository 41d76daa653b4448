"""Starting a try at a puzzle, and reading how it went."""

from collections.abc import Sequence

from django.db import transaction
from django.db.models import QuerySet

from games.log import BadEvent, Event, Status
from games.log.fields import is_id
from games.modes import PUZZLE
from games.play.lifecycle import start_game
from games.players.locking import lock_player
from games.players.models import Player
from games.puzzles.judging import Judge, LineStatus
from games.puzzles.models import Puzzle, Try
from games.puzzles.seal import is_withheld, require_not_withheld
from games.refusal import Refusal, gettext_noop
from games.store.models import Game
from games.store.summaries import verified_log

JUDGE_TRY = "judge_try"
"""The job that follows each move in a puzzle. Its key is the game's id."""


def find_puzzle(puzzle_id: str) -> Puzzle:
    """Raises `not_found` or `sealed`."""
    if not is_id(puzzle_id) or (puzzle := Puzzle.objects.filter(id=puzzle_id).first()) is None:
        raise Refusal("not_found", gettext_noop("There is no such puzzle"))
    require_not_withheld(puzzle)
    return puzzle


@transaction.atomic
def start_try(player: Player, puzzle: Puzzle) -> Try:
    """If the player has an open try at this puzzle, it is returned instead."""
    lock_tries_of(player)
    if running := open_tries(player).filter(puzzle=puzzle).first():
        return running
    first = not player.puzzle_tries.filter(puzzle=puzzle).exists()
    game = start_game(player, PUZZLE, puzzle.setup, autoplay=True)
    return Try.objects.create(game=game, puzzle=puzzle, player=player, first=first)


def lock_tries_of(player: Player) -> None:
    """Until the transaction ends, no other tab of this player starts a try."""
    lock_player(player.pk)


def open_tries(player: Player) -> QuerySet[Try]:
    """The newest first. One whose log is quarantined is left out."""
    playing = player.puzzle_tries.filter(
        game__snapshot__status=Status.PLAYING, game__quarantine=None
    )
    return playing.select_related("puzzle", "game__player").order_by("-game__started_at")


def judged(attempt: Try) -> Judge:
    """Raises `BadEvent`."""
    return Judge(attempt.puzzle.task).read(verified_log(attempt.game).history.events)


def judge_of(game: Game, events: Sequence[Event]) -> Judge | None:
    """To follow a puzzle's game with, from these events on. None while the puzzle is withheld."""
    puzzle = Puzzle.objects.get(tries__game=game)
    return None if is_withheld(puzzle) else Judge(puzzle.task).read(events)


def first_try_solved(puzzle: Puzzle, player: Player | None) -> bool | None:
    """None until the player's first try has been decided, and if its log is damaged."""
    tries = puzzle.tries.filter(player=player, first=True).select_related("game")
    try:
        outcome = judged(first).outcome if player and (first := tries.first()) else None
    except BadEvent:
        return None
    return outcome.solved if outcome else None


def solved_try(player: Player, puzzle: Puzzle) -> Try | None:
    """The player's latest try at the puzzle, if it ended in a solution."""
    tries = player.puzzle_tries.filter(puzzle=puzzle).select_related("puzzle", "game__player")
    latest = tries.order_by("game__started_at").last()
    try:
        return latest if latest and judged(latest).standing is LineStatus.SOLVED else None
    except BadEvent:
        return None


def none_ready() -> Refusal:
    return Refusal("unavailable", gettext_noop("No puzzle that is new to you is ready yet"))
