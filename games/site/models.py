from hashlib import sha256

from django.core.validators import RegexValidator
from django.db import models
from django.urls import reverse
from django.utils.translation import gettext_lazy as _

PRODUCT_NAME = "FreeCell Arena"


class SiteSettings(models.Model):
    """The table has one row, or none while everything is at its default."""

    name = models.CharField(max_length=40, default=PRODUCT_NAME)
    logo = models.BinaryField(default=b"", help_text="A square PNG file.")
    accent = models.CharField(
        "accent colour",
        max_length=7,
        blank=True,
        validators=[RegexValidator(r"\A#[0-9a-fA-F]{6}\Z", "Give a colour such as #1d4ed8.")],
        help_text="Such as #1d4ed8, for the header and links. It is made darker or lighter where "
        "text would be hard to read. Leave it empty for green.",
    )
    contact = models.CharField(
        max_length=200,
        blank=True,
        help_text="An e-mail address, a link or a line of Markdown. Anyone can read it.",
    )
    banner = models.CharField(
        max_length=300, blank=True, help_text="A line of Markdown at the top of the pages."
    )
    blocked_words = models.TextField(
        max_length=20_000,
        blank=True,
        help_text="Refused in new names, descriptions and clubs’ rules. One word or phrase on each "
        "line. Write *casino* to refuse it inside longer words too.",
    )
    staff_need_second_factor = models.BooleanField(
        "staff need a second factor",
        default=False,
        help_text="Moderators and admins, you too, can do nothing as staff until they have set up "
        "an authenticator app.",
    )
    changed_at = models.DateTimeField(auto_now=True)

    has_terms = False
    """Whether an admin has written the page. `load` finds out."""

    class Meta:
        verbose_name = verbose_name_plural = "site settings"
        default_permissions = ["change"]

    def __str__(self) -> str:
        return "Site settings"

    @classmethod
    def load(cls) -> "SiteSettings":
        site = cls.objects.filter(pk=1).first() or cls(pk=1)
        site.has_terms = Page.objects.filter(name=Page.Name.TERMS).exclude(text="").exists()
        return site

    @property
    def version(self) -> str:
        """For the URLs of the logo and the colours, so that browsers can keep them."""
        return sha256(str(self.changed_at).encode()).hexdigest()[:10]

    def logo_url(self, size: int = 64) -> str:
        return f"{reverse('logo', args=[size])}?v={self.version}"


class Page(models.Model):
    """What the admins have written for one of the site's pages about itself."""

    class Name(models.TextChoices):
        ABOUT = "about", _("About")
        RULES = "rules", _("Site rules")
        TERMS = "terms", _("Terms")
        PRIVACY = "privacy", _("Privacy")

    name = models.CharField(primary_key=True, max_length=16, choices=Name)
    text = models.TextField(
        max_length=20_000,
        blank=True,
        help_text="Markdown, with no HTML or pictures, of up to 20,000 characters. On the privacy "
        "page, it follows the list of what the site stores.",
    )

    class Meta:
        default_permissions = ["change"]

    def __str__(self) -> str:
        return self.get_name_display()

    def get_absolute_url(self) -> str:
        return reverse(self.name)
