"""Stores the hardest difficulty as `very_hard`, in every table that names one."""

from django.apps.registry import Apps
from django.db import migrations

COLUMNS = [
    ("daily.Daily", "difficulty"),
    ("deals.DealFacts", "difficulty"),
    ("races.Race", "difficulty"),
    ("results.Result", "deal_difficulty"),
    ("store.Game", "difficulty"),
    ("store.StockedDeal", "difficulty"),
]


def respell(apps: Apps, schema_editor: object) -> None:
    for model, column in COLUMNS:
        apps.get_model(model).objects.filter(**{column: "very hard"}).update(
            **{column: "very_hard"}
        )
    for model in ("tournaments.Series", "tournaments.Tournament"):
        rows = apps.get_model(model).objects
        for pk, plan in list(rows.values_list("pk", "plan")):
            if misspelt := [deal for deal in plan if deal["difficulty"] == "very hard"]:
                for deal in misspelt:
                    deal["difficulty"] = "very_hard"
                rows.filter(pk=pk).update(plan=plan)


class Migration(migrations.Migration):
    dependencies = [
        ("daily", "0003_par_proved"),
        ("deals", "0002_par_proved"),
        ("races", "0005_computer_races"),
        ("results", "0011_positions"),
        ("store", "0008_positions"),
        ("tournaments", "0001_initial"),
    ]

    operations = [migrations.RunPython(respell, migrations.RunPython.noop)]
