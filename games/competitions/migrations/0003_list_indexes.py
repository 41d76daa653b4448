from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("clubs", "0003_webhook_stopped"),
        ("competitions", "0002_admission"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.AlterField(
            model_name="competition",
            name="opens_at",
            field=models.DateTimeField(
                db_index=True, help_text="None until it is known.", null=True
            ),
        ),
        migrations.AddIndex(
            model_name="competition",
            index=models.Index(fields=["kind", "opens_at"], name="kind_by_opening"),
        ),
        migrations.AddIndex(
            model_name="competition",
            index=models.Index(fields=["kind", "closes_at"], name="kind_by_closing"),
        ),
    ]
