import json
from argparse import ArgumentParser

from django.core.management.base import BaseCommand

from leaderboards.fair_play.evidence import open_cases


class Command(BaseCommand):
    help = "Print the open cases, one per line, the most urgent first."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--json", action="store_true", dest="as_json")

    def handle(self, *args: object, as_json: bool, **options: object) -> None:
        for case in open_cases().iterator():
            game, player, reasons = case.game_id, case.player_id, sorted(case.reasons)
            if as_json:
                row = {"game": game, "player": player, "urgency": case.urgency, "reasons": reasons}
                self.stdout.write(json.dumps(row))
            else:
                subject = f"player {player}, game {game}" if game else f"player {player}"
                self.stdout.write(f"{subject}, urgency {case.urgency}: {', '.join(reasons)}")
