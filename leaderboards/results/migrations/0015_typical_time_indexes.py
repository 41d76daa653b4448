from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("results", "0014_holds_as_rulings"),
        ("store", "0014_adopted_games"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.AddIndex(
            model_name="result",
            index=models.Index(
                fields=["player", "variant", "finished_at"], name="latest_in_variant"
            ),
        ),
        migrations.AddIndex(
            model_name="result",
            index=models.Index(
                condition=models.Q(("hinted", False)),
                fields=["deal", "game"],
                name="unhinted_by_deal",
            ),
        ),
    ]
