from argparse import ArgumentParser

import click
from django.core.management.base import BaseCommand, CommandError

from config.backups import BackupError
from config.backups.restoring import restore_backup
from config.claims import Claimed, claim_database


class Command(BaseCommand):
    help = "Fill a database that has no players from a backup (- is standard input)."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file")

    def handle(self, *args: object, file: str, **options: object) -> None:
        try:
            with click.open_file(file, "rb") as backup, claim_database(shared=False):
                same_key = restore_backup(backup)
        except OSError as error:
            raise CommandError(f"{file}: {error.strerror}", returncode=2) from None
        except Claimed:
            raise CommandError("The site is running. Stop it first", returncode=2) from None
        except BackupError as error:
            raise CommandError(f"{file}: {error}", returncode=2) from None
        self.stdout.write("Restored. To verify every log, run: manage audit")
        if not same_key:
            self.stderr.write("It was made with another SECRET_KEY. Without that, guests are lost")
