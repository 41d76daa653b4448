from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = []

    operations = [
        migrations.CreateModel(
            name="SiteSettings",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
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
            ],
            options={
                "verbose_name": "site settings",
                "verbose_name_plural": "site settings",
                "default_permissions": ["change"],
            },
        ),
    ]
