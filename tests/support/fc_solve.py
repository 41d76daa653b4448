"""Solutions from fc-solve, which shares no code with our rules."""

import re
import subprocess

from games.rules import Move, take_turn
from tests.support.programs import require


def output(board_text, *options):
    """All that it prints, with the moves in standard notation."""
    return run(board_text, "-m", "-snx", *options)


def run(board_text, *options, preset="lg"):
    command = [require("fc-solve"), *(["-l", preset] if preset else []), *options]
    return subprocess.run(command, input=board_text, capture_output=True, text=True).stdout


def solve(columns):
    """Its line with every move home written out. The cards are tracked here, by plain lists."""
    printed = output("".join(" ".join(column) + "\n" for column in columns))
    assert "This game is solveable" in printed, printed
    piles = {str(number): list(column) for number, column in enumerate(columns, 1)}
    piles |= {place: [] for place in "abcdh"}
    moves = []
    for source, target, count in re.findall(r"\b([1-8a-d])([1-8a-dh])(?:v(\w+))? ", printed):
        size = int(count or "1", 16)
        if not count and source.isdigit() and target.isdigit() and piles[target]:
            size = _rank(piles[target][-1]) - _rank(piles[source][-1])
        moves.append(Move(piles[source][-size], target))
        piles[target] += piles[source][-size:]
        del piles[source][-size:]
    return moves


def with_autoplay(board):
    """Its line, less the moves that auto-play makes needless."""
    moves = []
    for move in solve(board.columns):
        if board.find(move.card)[0] != "h":
            board = take_turn(board, move).board
            moves.append(move)
    return moves


def _rank(card):
    return "A23456789TJQK".index(card[0])
