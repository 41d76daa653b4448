"""The first lesson: six small positions, each of which needs one new idea."""

from dataclasses import dataclass
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext_lazy as _
from django.views.decorators.http import require_safe
from django_stubs_ext import StrOrPromise

from games.rules import Board, Setup

_NO_WIN = _("There is no way to win from here. That happens to everyone.")


@dataclass(frozen=True, kw_only=True)
class Step:
    key: str
    """The position's `Setup.key`: its columns, and then its cells."""
    title: StrOrPromise
    task: StrOrPromise
    help: StrOrPromise = _NO_WIN
    """Shown as soon as the player can no longer reach the goal."""
    praise: StrOrPromise
    autoplay: bool = True
    max_moves: int | None = None
    knows_empty_columns: bool = False
    """Until a step has taught them, no refusal mentions them."""

    @property
    def board(self) -> Board:
        return Setup.from_key(self.key).board

    def as_json(self) -> dict[str, Any]:
        board = self.board
        return {
            "variant": board.variant.key,
            "position": {"columns": board.columns, "cells": board.cells, "home": board.home},
            "autoplay": self.autoplay,
            "max_moves": self.max_moves,
            "knows_empty_columns": self.knows_empty_columns,
            **{name: str(getattr(self, name)) for name in ("title", "task", "help", "praise")},
        }


STEPS = (
    Step(
        key="4x0:KHQS-KSQH-KC-KD",
        autoplay=False,
        title=_("Send the cards home"),
        task=_(
            "Each suit has a home pile, which goes up from ace to king. Six cards are left. "
            "Tap or drag them home, queens first."
        ),
        praise=_(
            "That is a win. From now on, cards that you no longer need go home by themselves."
        ),
    ),
    Step(
        key="4x0:QHJSQS-QCKS-KCJDQD-KDKH",
        title=_("Build down"),
        task=_(
            "The jacks must go home next, but they are covered. A card can move onto one that is "
            "one higher and of the other colour. Move the queens."
        ),
        praise=_("Red on black, black on red, and always one lower."),
    ),
    Step(
        key="4x2:QDKH-QHKS-QCQSKC-KD--",
        title=_("Use the free cells"),
        task=_(
            "Kings cover the queens, and nothing is higher than a king. Each free cell holds any "
            "one card. Park kings there."
        ),
        help=_("There is no room left. Use the cells only for kings that cover a queen."),
        praise=_("A cell takes any card, but only one. Keep them free when you can."),
    ),
    Step(
        key="4x2:9HQHJSTH-KHKC-KSKD-QCQDJH-QS-",
        max_moves=2,
        title=_("Move a run"),
        task=_(
            "Cards in order move together: one card, plus one for each free cell. Win in two "
            "moves. Empty the cell, then move the Q♥ with both cards on it."
        ),
        help=_(
            "That takes more than two moves. Three cards need both cells free, so first put the "
            "Q♠ on a red king."
        ),
        praise=_("The more cells are free, the longer the run that you can move."),
    ),
    Step(
        key="4x0:KC-JCQC-QHQSKS-QDKDKH",
        knows_empty_columns=True,
        title=_("Empty a column"),
        task=_(
            "There are no cells this time. But an empty column takes any card, even a king. "
            "Clear one, and use it."
        ),
        help=_("There is no room left. Keep the empty column for a king that covers a queen."),
        praise=_("An empty column is even better than a cell: you can build on it."),
    ),
    Step(
        key="4x1:JHKCQCKD-QSJSTDKS-JDTCKH-QHQDJC-",
        knows_empty_columns=True,
        title=_("Plan ahead"),
        task=_(
            "Here the most tempting move loses. Find the cards that home needs next, and ask "
            "which move frees the most of them."
        ),
        help=_(
            "There is no way to win from here. Before you use the cell or a column, check that "
            "the move lets a card go home."
        ),
        praise=_(
            "You know FreeCell. A real deal has eight columns and four cells, and starts from the "
            "aces. Undo is free there too."
        ),
    ),
)


@require_safe
def lesson(request: HttpRequest) -> HttpResponse:
    steps = [step.as_json() for step in STEPS]
    context = {"steps": steps, "variant": STEPS[0].board.variant, "is_player": True}
    return render(request, "learning/lesson.html", context)
