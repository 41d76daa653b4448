from functools import cached_property
from typing import Any, ClassVar

from allauth.mfa.models import Authenticator
from django.contrib.auth import hashers
from django.contrib.auth.models import AbstractUser, UserManager
from django.core.exceptions import ValidationError
from django.db import models, transaction
from django.utils import timezone, translation
from django.utils.translation import gettext

from games.players.ids import ID_LENGTH, new_id
from games.players.lookalikes import look_key
from games.players.names import MAX_NAME_LENGTH, clean_name, name_key, tidy_spaces
from games.refusal import Malformed, Refusal, gettext_noop
from games.site.models import SiteSettings

MAX_LABEL_LENGTH = 60
MAX_USER_AGENT_LENGTH = 300


def validate_name(name: str) -> None:
    try:
        clean_name(name)
    except Malformed as error:
        raise ValidationError(error.worded(translation)) from None


class PlayerManager(UserManager["Player"]):
    def get_by_natural_key(self, username: str | None) -> "Player":
        key = name_key(username or "")
        return self.filter(name_key=key).first() or self.get(barred_names__name_key=key)

    def create_user(self, *args: Any, **fields: Any) -> "Player":
        return super().create_user(*args, **fields, is_account=True)

    def create_superuser(self, *args: Any, **fields: Any) -> "Player":
        return super().create_superuser(*args, **fields, is_account=True)


class Player(AbstractUser):
    """Anyone who plays or moderates. An account can sign in; a guest is known to one browser."""

    id = models.CharField(primary_key=True, max_length=ID_LENGTH, default=new_id, editable=False)
    username = models.CharField(max_length=MAX_NAME_LENGTH, unique=True, validators=[validate_name])
    name_key = models.TextField(unique=True, editable=False)
    look_key = models.TextField(db_default="", db_index=True, editable=False)
    first_name = None  # type: ignore[assignment]
    last_name = None  # type: ignore[assignment]
    is_account = models.BooleanField("account", default=False, db_default=False, editable=False)
    suspended = models.BooleanField(default=False, editable=False)
    erased = models.BooleanField(default=False, editable=False)
    is_bot = models.BooleanField(default=False, editable=False)
    has_record = models.BooleanField(
        default=False,
        db_default=False,
        editable=False,
        help_text="A projection: it is an account with ranked wins on three different days.",
    )
    changed_at = models.DateTimeField(
        null=True,
        editable=False,
        db_index=True,
        help_text="After a change, servers check the player's sockets again.",
    )

    language = models.CharField(max_length=16, default="", db_default="", editable=False)
    table_settings = models.TextField(
        default="", db_default="", editable=False, help_text="JSON that only browsers read."
    )

    read_only = False
    """Not stored. It is true on a player who was identified by a read-only token."""

    objects: ClassVar[PlayerManager] = PlayerManager()

    class Meta:
        verbose_name = "player"

    def __str__(self) -> str:
        return self.display_name

    def save(self, *args: Any, **kwargs: Any) -> None:
        """A first password makes a guest an account, and a changed one revokes all tokens.

        Whoever knew the old password may have made some tokens. Both are done here because
        Django's own forms and commands set passwords too. The new `changed_at` makes every process
        check the player's sockets, and close the revoked ones.
        """
        self.name_key, self.look_key = name_key(self.username), look_key(self.username)
        if not self._state.adding:
            self.changed_at = timezone.now()
        fields = kwargs.get("update_fields")
        saves_password = fields is None or "password" in fields
        if saves_password and self.password and self.has_usable_password():
            self.is_account = True
            kwargs["update_fields"] = fields = fields and {*fields, "is_account"}
        if saves_password and self._replaces_a_password():
            with transaction.atomic():
                kwargs["update_fields"] = fields and {*fields, "changed_at"}
                super().save(*args, **kwargs)
                self.tokens.all().delete()
                self.devices.all().delete()
        else:
            super().save(*args, **kwargs)

    def _replaces_a_password(self) -> bool:
        """False for a first password."""
        if self._state.adding:
            return False
        stored = Player.objects.filter(pk=self.pk).values_list("password", flat=True).first()
        return stored not in (None, self.password) and hashers.is_password_usable(stored)

    def check_password(self, raw_password: str) -> bool:
        """Upgrades an old hash without `save`, which would treat it as a password change."""

        def upgrade_hash(password: str) -> None:
            unchanged = Player.objects.filter(pk=self.pk, password=self.password)
            self.password = hashers.make_password(password)
            unchanged.update(password=self.password)

        return hashers.check_password(raw_password, self.password, upgrade_hash)

    def change(self, **fields: object) -> None:
        """Save only these fields, because a moderator may have changed others in the meantime."""
        for name, value in fields.items():
            setattr(self, name, value)
        derived = ["name_key", "look_key"] if "username" in fields else []
        self.save(update_fields=[*fields, *derived, "changed_at"])

    @property
    def display_name(self) -> str:
        """The name to show. A bot's mark comes first, so that it stays when a name is cut short."""
        return gettext("BOT %(name)s") % {"name": self.username} if self.is_bot else self.username

    @property
    def established(self) -> bool:
        """Whether the site trusts them not to be someone's second name."""
        return self.has_record or self.is_staff

    def require_write_access(self) -> None:
        if self.read_only:
            raise Refusal("read_only", gettext_noop("This token can only read — use another one"))

    def require_not_suspended(self) -> None:
        if self.suspended:
            raise Refusal(
                "suspended", gettext_noop("A moderator has suspended you — your inbox says why")
            )

    @property
    def has_second_factor(self) -> bool:
        """Whether they have an authenticator app. A passkey is a way of signing in by itself."""
        return bool(Authenticator.objects.filter(user=self, type=Authenticator.Type.TOTP).exists())

    @cached_property
    def acts_as_staff(self) -> bool:
        """False for staff who have yet to set up a second factor that the site requires."""
        required = SiteSettings.objects.filter(staff_need_second_factor=True)
        return self.is_staff and (not required.exists() or self.has_second_factor)

    def has_perm(self, perm: str, obj: Any = None) -> bool:
        return not self.suspended and self.acts_as_staff and super().has_perm(perm, obj)

    def clean(self) -> None:
        super().clean()
        same_name = Player.objects.filter(name_key=name_key(self.username)).exclude(pk=self.pk)
        if same_name.exists():
            raise ValidationError({"username": gettext("That name is taken.")})

    @classmethod
    def normalize_username(cls, username: str) -> str:
        """Django's version would change the name's characters, in `createsuperuser` too."""
        return tidy_spaces(username)

    def get_full_name(self) -> str:
        return self.username

    def get_short_name(self) -> str:
        return self.username


class Token(models.Model):
    """A bearer token with which a program acts as a player. Only its hash is stored."""

    digest = models.CharField(primary_key=True, max_length=64)
    player = models.ForeignKey(Player, models.CASCADE, related_name="tokens")
    label = models.CharField(max_length=MAX_LABEL_LENGTH, blank=True, default="")
    read_only = models.BooleanField(default=False, db_default=False)
    created_at = models.DateTimeField(auto_now_add=True)

    def __str__(self) -> str:
        return f"Token of {self.player}"


class Adoption(models.Model):
    """Records that a guest turned out to be an account's player, who now has what it had."""

    guest = models.OneToOneField(Player, models.PROTECT, primary_key=True, related_name="adoption")
    account = models.ForeignKey(Player, models.PROTECT, related_name="adoptions")
    made_at = models.DateTimeField(default=timezone.now)

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return f"Adoption of {self.guest_id} by {self.account_id}"


class Device(models.Model):
    """A browser in which an account is signed in."""

    session = models.OneToOneField("sessions.Session", models.CASCADE, related_name="+")
    player = models.ForeignKey(Player, models.CASCADE, related_name="devices")
    user_agent = models.CharField(max_length=MAX_USER_AGENT_LENGTH, blank=True)
    seen_on = models.DateField(null=True)

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return f"A device of {self.player}"


class PlayerBrowser(models.Model):
    """Records that a player has used a browser. `browser` is a random id kept in its session."""

    browser = models.CharField(max_length=ID_LENGTH)
    player = models.ForeignKey(Player, models.CASCADE, related_name="browsers")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["browser", "player"], name="seen_once")]

    def __str__(self) -> str:
        return f"A browser of {self.player}"


class PlayerNetwork(models.Model):
    """Records for a few days that a player has used an address. `network` is its keyed hash."""

    network = models.CharField(max_length=32)
    player = models.ForeignKey(Player, models.CASCADE, related_name="networks", db_index=False)
    seen_at = models.DateTimeField(db_index=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["player", "network"], name="one_per_network")
        ]
        indexes = [models.Index(fields=["network", "seen_at"], name="recently_on_network")]

    def __str__(self) -> str:
        return f"A network of {self.player}"


class BarredName(models.Model):
    """A name that a moderator removed. Nobody can take it, but its player can sign in with it."""

    name_key = models.TextField(primary_key=True)
    player = models.ForeignKey(Player, models.CASCADE, related_name="barred_names")

    def __str__(self) -> str:
        return self.name_key


class MailFailure(models.Model):
    """Why the latest mail was not sent. The table has a row only while sending fails."""

    failed_at = models.DateTimeField()
    cause = models.TextField()

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return self.cause
