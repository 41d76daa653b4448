from django.db import models
from django.urls import reverse
from django.utils.translation import gettext

from games.competitions.models import Admits
from games.modes import CHALLENGE
from games.players.models import Player
from games.refusal import Refusal, gettext_noop
from games.rules import Variant
from games.tournaments.models import Tournament, TournamentPhase

DEAL_COUNTS = (1, 3, 5)


class Challenge(Tournament):
    """A private, blind set. Its organiser is the challenger, and it is cancelled if declined."""

    tournament_ptr = models.OneToOneField(
        Tournament, models.CASCADE, parent_link=True, primary_key=True, db_column="id"
    )
    opponent = models.ForeignKey(
        Player,
        models.PROTECT,
        null=True,
        related_name="challenges_received",
        help_text="None until someone who has its link plays.",
    )
    withdrawn = models.BooleanField(default=False, help_text="It was the challenger who ended it.")

    mode = CHALLENGE

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return f"Challenge {self.id}"

    def get_absolute_url(self) -> str:
        return reverse("challenge", args=[self.id])

    @staticmethod
    def not_found() -> Refusal:
        return Refusal(
            "not_found",
            gettext_noop("There is no such challenge, or it is between two other players"),
        )

    @property
    def title(self) -> str:
        return gettext("Challenge")

    @property
    def has_referees(self) -> bool:
        return False

    @property
    def challenger(self) -> Player:
        assert self.organiser is not None
        return self.organiser

    @property
    def card_rules(self) -> Variant:
        return self.planned_deal(1)[0]

    @property
    def is_running(self) -> bool:
        return self.phase is TournamentPhase.RUNNING and not self.closed

    def has_player(self, player: Player | None) -> bool:
        return player is not None and player.id in (self.organiser_id, self.opponent_id)

    def rival_of(self, player: Player | None) -> Player | None:
        """To someone who has only its link, that is the challenger."""
        return self.opponent if player and player.id == self.organiser_id else self.organiser

    def seat(self, opponent: Player) -> None:
        """It does not save."""
        self.opponent, self.admits, self.named = opponent, Admits.NAMED, [opponent.id]
