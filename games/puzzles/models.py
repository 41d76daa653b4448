from django.db import models
from django.utils.translation import gettext, ngettext

from games.players.ids import ID_LENGTH, new_id
from games.players.models import Player
from games.puzzles.tasks import PuzzleKind, Task
from games.rules import Line, Move, Setup
from games.store.models import Game


class Puzzle(models.Model):
    """It never changes, so a try is judged the same by any later solver."""

    id = models.CharField(primary_key=True, max_length=ID_LENGTH, default=new_id)
    kind = models.CharField(
        max_length=16, choices=[(kind.value, kind.value) for kind in PuzzleKind]
    )
    position = models.CharField(max_length=160, unique=True, help_text="The key of its setup.")
    solution = models.JSONField(help_text="Pairs of a card and a place.")
    answers = models.JSONField()
    difficulty = models.PositiveSmallIntegerField(help_text="Its rating before the first try.")
    deal = models.BigIntegerField(null=True, help_text="Set if it is from a player's game.")
    mined_at = models.DateTimeField(auto_now_add=True, db_index=True)

    def __str__(self) -> str:
        return f"Puzzle {self.id}"

    @classmethod
    def of(cls, task: Task, difficulty: int, deal: int | None = None) -> "Puzzle":
        return cls(
            kind=task.kind.value,
            position=Setup.from_position(task.line.start).key,
            solution=[[move.card, move.to] for move in task.line.moves],
            answers=task.answers,
            difficulty=difficulty,
            deal=deal,
        )

    @property
    def setup(self) -> Setup:
        return Setup.from_key(self.position)

    @property
    def moves(self) -> int:
        return len(self.solution)

    @property
    def task(self) -> Task:
        line = Line(self.setup.board, tuple(Move(card, to) for card, to in self.solution))
        return Task(PuzzleKind(self.kind), line, self.answers)

    @property
    def title(self) -> str:
        if self.kind == PuzzleKind.RESCUE:
            return gettext("Find the way out")
        title = ngettext("Win in %(moves)s move", "Win in %(moves)s moves", self.moves)
        return title % {"moves": self.moves}


class Try(models.Model):
    """A game of a puzzle."""

    game = models.OneToOneField(Game, models.PROTECT, primary_key=True, related_name="puzzle_try")
    puzzle = models.ForeignKey(Puzzle, models.PROTECT, related_name="tries")
    player = models.ForeignKey(Player, models.PROTECT, related_name="puzzle_tries", db_index=False)
    first = models.BooleanField(help_text="Only a player's first try at a puzzle is rated.")

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["player", "puzzle"], condition=models.Q(first=True), name="one_first_try"
            )
        ]
        indexes = [models.Index(fields=["player", "puzzle"], name="player_tries")]

    def __str__(self) -> str:
        return f"Try {self.game_id} at puzzle {self.puzzle_id}"


class PuzzleOfTheDay(models.Model):
    date = models.DateField(primary_key=True)
    puzzle = models.ForeignKey(Puzzle, models.PROTECT, related_name="days")

    def __str__(self) -> str:
        return f"Puzzle of {self.date}"


class MinedDeal(models.Model):
    """A deal on which a player's game was searched for puzzles. One game per deal is enough."""

    deal = models.BigIntegerField(primary_key=True)

    def __str__(self) -> str:
        return f"Mined deal {self.deal}"
