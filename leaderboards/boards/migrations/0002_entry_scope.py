from typing import Any

from django.db import migrations, models

# The first prefix that matches an entry's leaderboard gives its scope.
PREFIXES = {
    "daily/streak/": "daily_streak",
    "solo/streak/": "solo_streak",
    "daily/": "daily",
    "solo/": "solo",
    "season/": "season",
    "practice/": "deal",
    "race/": "rating",
}


def set_scopes(apps: Any, _: object) -> None:
    cases = (
        models.When(board__startswith=prefix, then=models.Value(scope))
        for prefix, scope in PREFIXES.items()
    )
    apps.get_model("standings.Entry").objects.update(scope=models.Case(*cases))


class Migration(migrations.Migration):
    dependencies = [("standings", "0001_initial")]

    operations = [
        migrations.AddField(
            model_name="entry",
            name="scope",
            field=models.CharField(
                default="", help_text="The scope of its leaderboard.", max_length=16
            ),
        ),
        migrations.RunPython(set_scopes, migrations.RunPython.noop),
    ]
