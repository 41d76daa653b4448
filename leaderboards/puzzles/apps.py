from django.apps import AppConfig


class PuzzleRatingsConfig(AppConfig):
    name = "leaderboards.puzzles"
    # `games.puzzles` has the default label.
    label = "puzzle_ratings"
