import os
import sys
from argparse import ArgumentParser
from pathlib import Path

from django.core.management.base import BaseCommand, CommandError

from config.backups import BackupError, is_backup
from config.backups.writing import save_backup, write_backup


class Command(BaseCommand):
    help = "Write the whole database to one file (- is standard output). The site can stay up."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file")

    def handle(self, *args: object, file: str, **options: object) -> None:
        try:
            rows = write_backup(sys.stdout.buffer) if file == "-" else _write_to(file)
        except OSError as error:
            raise CommandError(f"{file}: {error.strerror}", returncode=2) from None
        except BackupError as error:
            raise CommandError(str(error), returncode=2) from None
        self.stderr.write(f"Rows backed up: {rows}", style_func=str)


def _write_to(file: str) -> int:
    path = Path(os.path.realpath(file))
    if path.exists() and not _is_backup_or_empty(path):
        raise BackupError(f"{file} exists and is not a backup. Choose another name")
    return save_backup(path)


def _is_backup_or_empty(path: Path) -> bool:
    return path.is_file() and (path.stat().st_size == 0 or is_backup(path))
