"""Boards and solutions as people and other programs write them."""

from pathlib import Path

SAMPLES = Path(__file__).parents[1] / "games" / "notation" / "samples"


def sample(name):
    return (SAMPLES / name).read_text()
