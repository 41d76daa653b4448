from typing import Any, ClassVar

from django.contrib.auth.models import AbstractUser, UserManager
from django.core.exceptions import ValidationError
from django.db import models

from games.players.ids import ID_LENGTH, new_id
from games.players.names import MAX_NAME_LENGTH, clean_name, name_key
from games.refusal import Malformed


def validate_name(name: str) -> None:
    try:
        clean_name(name)
    except Malformed as error:
        raise ValidationError(error.message) from None


class PlayerManager(UserManager["Player"]):
    def get_by_natural_key(self, username: str | None) -> "Player":
        return self.get(name_key=name_key(username or ""))


class Player(AbstractUser):
    """Anyone who plays or moderates. A guest is a player with no password."""

    id = models.CharField(primary_key=True, max_length=ID_LENGTH, default=new_id, editable=False)
    username = models.CharField(max_length=MAX_NAME_LENGTH, unique=True, validators=[validate_name])
    name_key = models.TextField(unique=True, editable=False)
    first_name = None  # type: ignore[assignment]
    last_name = None  # type: ignore[assignment]

    objects: ClassVar[PlayerManager] = PlayerManager()

    class Meta:
        verbose_name = "player"

    def save(self, *args: Any, **kwargs: Any) -> None:
        self.name_key = name_key(self.username)
        super().save(*args, **kwargs)

    def clean(self) -> None:
        super().clean()
        namesakes = Player.objects.filter(name_key=name_key(self.username)).exclude(pk=self.pk)
        if namesakes.exists():
            raise ValidationError({"username": "That name is taken."})

    def get_full_name(self) -> str:
        return self.username

    def get_short_name(self) -> str:
        return self.username


class Token(models.Model):
    """A program's key to a player. Only its hash is kept."""

    digest = models.CharField(primary_key=True, max_length=64)
    player = models.ForeignKey(Player, models.CASCADE, related_name="tokens")
    created_at = models.DateTimeField(auto_now_add=True)

    def __str__(self) -> str:
        return f"Token of {self.player}"
