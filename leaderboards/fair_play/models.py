from django.db import models

from games.store.models import Game


class PlayedLine(models.Model):
    """The kept moves of an ended game, for comparing with others, and what was most like them."""

    game = models.OneToOneField(Game, models.CASCADE, primary_key=True, related_name="line")
    deal_key = models.CharField(max_length=32)
    number = models.PositiveIntegerField(help_text="How many lines on its deal came before.")
    steps = models.TextField(blank=True, help_text="Empty once no ranked game could copy it.")
    expires_at = models.DateTimeField(null=True, help_text="When `steps` is emptied.")
    closest_share = models.FloatField(null=True, help_text="Null unless it is a checked win.")
    closest_game = models.ForeignKey(
        Game,
        models.DO_NOTHING,
        null=True,
        related_name="+",
        db_index=False,
        db_constraint=False,
        help_text="Null if one of the solver's lines is the closest.",
    )

    class Meta:
        indexes = [
            models.Index(
                fields=["deal_key", "number"],
                condition=models.Q(expires_at__isnull=False),
                name="lines_on_deal",
            ),
            models.Index(
                fields=["expires_at"],
                condition=models.Q(expires_at__isnull=False),
                name="expiring_lines",
            ),
        ]

    def __str__(self) -> str:
        return f"Line of {self.game_id}"


class Run(models.Model):
    """A few consecutive steps on a deal, and the first line that had them.

    There is one row for each, so a line has no more to look up in a crowd than alone.
    """

    key = models.BigIntegerField(primary_key=True)
    line = models.ForeignKey(
        PlayedLine, models.DO_NOTHING, related_name="+", db_index=False, db_constraint=False
    )

    def __str__(self) -> str:
        return f"A run of {self.line_id}"
