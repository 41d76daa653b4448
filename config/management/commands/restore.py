from argparse import ArgumentParser

import click
from django.core.management.base import BaseCommand, CommandError

from config.backups import BackupError
from config.backups.restoring import restore_backup
from config.server.db_locks import DatabaseInUse, server_lock


class Command(BaseCommand):
    help = "Restore a backup (- is standard input) into a database that has no players."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file")

    def handle(self, *args: object, file: str, **options: object) -> None:
        try:
            with click.open_file(file, "rb") as backup, server_lock(shared=False):
                signed_in = restore_backup(backup)
        except OSError as error:
            raise CommandError(f"{file}: {error.strerror}", returncode=2) from None
        except DatabaseInUse:
            raise CommandError("The site is running. Stop it first", returncode=2) from None
        except BackupError as error:
            raise CommandError(f"{file}: {error}", returncode=2) from None
        self.stdout.write("Restored. To verify every log, run: manage audit")
        if not signed_in:
            self.stderr.write(
                "This backup was made with another SECRET_KEY. Use that key, or guests lose access"
            )
