from argparse import ArgumentParser

from django.conf import settings
from django.core.management.base import BaseCommand, CommandError

from frontend.accounts.passwords import new_password_path
from frontend.accounts.second_factor import remove_second_factor
from games.refusal import Refusal
from leaderboards.profiles.statistics import player_named


class Command(BaseCommand):
    help = "Remove a player's second factor, and print a link for a new password."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("name")

    def handle(self, *args: object, name: str, **options: object) -> None:
        try:
            player = player_named(name)
        except Refusal as refusal:
            raise CommandError(refusal.message, returncode=2) from None
        if remove_second_factor(player):
            self.stdout.write(f"{player} no longer has a second factor")
        self.stdout.write(
            f"For a new password, open {settings.FREECELL_URL}{new_password_path(player)}"
        )
