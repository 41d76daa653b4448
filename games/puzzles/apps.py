from django.apps import AppConfig


class PuzzlesConfig(AppConfig):
    name = "games.puzzles"

    def ready(self) -> None:
        from games.modes import PUZZLE
        from games.puzzles.tries import JUDGE_TRY
        from games.store.appending import jobs_after_events

        jobs_after_events[PUZZLE.key] = JUDGE_TRY
