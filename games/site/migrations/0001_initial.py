import django.core.validators
from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = []

    operations = [
        migrations.CreateModel(
            name="Page",
            fields=[
                (
                    "name",
                    models.CharField(
                        choices=[
                            ("about", "About"),
                            ("rules", "Site rules"),
                            ("terms", "Terms"),
                            ("privacy", "Privacy"),
                        ],
                        max_length=16,
                        primary_key=True,
                        serialize=False,
                    ),
                ),
                (
                    "text",
                    models.TextField(
                        blank=True,
                        help_text="Markdown, with no HTML or pictures, of up to 20,000 characters. On the privacy page, it follows the list of what the site stores.",
                        max_length=20000,
                    ),
                ),
            ],
            options={
                "default_permissions": ["change"],
            },
        ),
        migrations.CreateModel(
            name="SiteSettings",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("name", models.CharField(default="FreeCell Arena", max_length=40)),
                ("logo", models.BinaryField(default=b"", help_text="A square PNG file.")),
                (
                    "accent",
                    models.CharField(
                        blank=True,
                        help_text="Such as #1d4ed8, for the header and links. It is made darker or lighter where text would be hard to read. Leave it empty for green.",
                        max_length=7,
                        validators=[
                            django.core.validators.RegexValidator(
                                "\\A#[0-9a-fA-F]{6}\\Z", "Give a colour such as #1d4ed8."
                            )
                        ],
                        verbose_name="accent colour",
                    ),
                ),
                (
                    "contact",
                    models.CharField(
                        blank=True,
                        help_text="An e-mail address, a link or a line of Markdown. Anyone can read it.",
                        max_length=200,
                    ),
                ),
                (
                    "banner",
                    models.CharField(
                        blank=True,
                        help_text="A line of Markdown at the top of the pages.",
                        max_length=300,
                    ),
                ),
                (
                    "blocked_words",
                    models.TextField(
                        blank=True,
                        help_text="Refused in new names, descriptions and clubs’ rules. One word or phrase on each line. Write *casino* to refuse it inside longer words too.",
                        max_length=20000,
                    ),
                ),
                (
                    "staff_need_second_factor",
                    models.BooleanField(
                        default=False,
                        help_text="Moderators and admins, you too, can do nothing as staff until they have set up an authenticator app.",
                        verbose_name="staff need a second factor",
                    ),
                ),
                ("changed_at", models.DateTimeField(auto_now=True)),
            ],
            options={
                "verbose_name": "site settings",
                "verbose_name_plural": "site settings",
                "default_permissions": ["change"],
            },
        ),
    ]
