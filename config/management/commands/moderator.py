from argparse import ArgumentParser

from django.core.management.base import BaseCommand, CommandError

from games.refusal import Refusal
from leaderboards.moderation.moderators import appoint, dismiss
from leaderboards.profiles.statistics import player_named


class Command(BaseCommand):
    help = "Make an account a moderator, or dismiss one."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("name")
        parser.add_argument("--dismiss", action="store_true", dest="dismissed")

    def handle(self, *args: object, name: str, dismissed: bool, **options: object) -> None:
        try:
            (dismiss if dismissed else appoint)(player := player_named(name))
        except Refusal as refusal:
            raise CommandError(refusal.message, returncode=2) from None
        self.stdout.write(f"{player} is {'no longer' if dismissed else 'now'} a moderator")
