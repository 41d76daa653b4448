from typing import Any

from django.conf import settings
from django.core.management.base import CommandError, CommandParser
from django.core.management.commands import migrate
from django.db.models.signals import pre_migrate

from config.backups import BackupError
from config.backups.automatic import back_up_before_migrating


class Command(migrate.Command):
    help = "Back the database up, and then apply migrations."

    def add_arguments(self, parser: CommandParser) -> None:
        super().add_arguments(parser)
        parser.add_argument("--no-backup", action="store_true", help="Make no backup first.")

    def handle(self, *args: Any, **options: Any) -> None:
        if settings.FREECELL_BACKUPS and not options["no_backup"]:
            # Django sends this once it has a plan, and not for --plan or --check.
            pre_migrate.connect(self._back_up)
        try:
            super().handle(*args, **options)
        finally:
            pre_migrate.disconnect(self._back_up)

    def _back_up(self, plan: list[Any], **_: object) -> None:
        # It is sent for each app.
        pre_migrate.disconnect(self._back_up)
        try:
            path = back_up_before_migrating() if plan else None
        except BackupError as error:
            raise CommandError(
                f"{error}. Nothing was migrated. Set FREECELL_BACKUP_DIR to another folder, or "
                "make your own backup and run: manage migrate --no-backup",
                returncode=2,
            ) from None
        if path and self.verbosity:
            self.stdout.write(f"Backed up to {path}")
