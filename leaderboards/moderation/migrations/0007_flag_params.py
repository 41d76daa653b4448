"""Cheat flags and cases store codes and parameters in place of English sentences.

An existing flag keeps its sentence as the parameter `text`. A case's summary only listed its
unanswered reasons, so it is computed again from them.
"""

from typing import Any

from django.db import migrations, models
from django.db.models.functions import JSONObject


def to_codes(apps: Any, _: object) -> None:
    flags, reports, appeals, cases = (
        apps.get_model("moderation", name).objects
        for name in ("CheatFlag", "Report", "Appeal", "Case")
    )
    flags.update(params=JSONObject(text="words"))
    for case in cases.filter(urgency__gt=0):
        unanswered = {"game_id": case.game_id, "answer": None}
        counts = dict.fromkeys(flags.filter(**unanswered).values_list("kind", flat=True), 1)
        counts["report"] = reports.filter(**unanswered).count()
        counts["appeal"] = appeals.filter(
            ruling__player_id=case.player_id, ruling__game_id=case.game_id, answer=None
        ).count()
        case.reasons = {code: count for code, count in counts.items() if count}
        case.save(update_fields=["reasons"])


def to_text(apps: Any, _: object) -> None:
    for flag in apps.get_model("moderation.CheatFlag").objects.all():
        flag.words = flag.params.get("text", str(flag.params))
        flag.save(update_fields=["words"])
    for case in apps.get_model("moderation.Case").objects.filter(urgency__gt=0):
        case.grounds = ", ".join(case.reasons)
        case.save(update_fields=["grounds"])


class Migration(migrations.Migration):
    dependencies = [("moderation", "0006_plain_names")]

    operations = [
        migrations.AddField(
            "cheatflag",
            "params",
            models.JSONField(
                default=dict, help_text="A flag from version 0.1.0 has only `text`, in English."
            ),
        ),
        migrations.AddField(
            "case",
            "reasons",
            models.JSONField(
                default=dict,
                help_text="How many are unanswered, by code: appeal, report, or a flag's kind.",
            ),
        ),
        migrations.RunPython(to_codes, to_text),
        # With `blank`, the column can be added back to existing rows when this is reversed.
        migrations.AlterField("cheatflag", "words", models.TextField(blank=True)),
        migrations.RemoveField("cheatflag", "words"),
        migrations.RemoveField("case", "grounds"),
        migrations.RemoveConstraint("cheatflag", "one_sign_of_a_kind"),
        migrations.AddConstraint(
            "cheatflag", models.UniqueConstraint(fields=("game", "kind"), name="one_flag_per_kind")
        ),
        migrations.AlterField(
            "cheatflag",
            "kind",
            models.CharField(
                choices=[
                    ("pace", "too fast"),
                    ("damage", "failed verification"),
                    ("even_timing", "even timing"),
                    ("solvers_line", "matches the solver"),
                    ("second_look", "deal seen before"),
                ],
                max_length=16,
            ),
        ),
        migrations.AlterField(
            "case",
            "urgency",
            models.PositiveIntegerField(default=0, help_text="0 if the case is closed."),
        ),
        migrations.AlterField(
            "ruling",
            "action",
            models.CharField(
                choices=[
                    ("clear", "Clear"),
                    ("strike", "Strike the result"),
                    ("unrank", "Remove from the leaderboards"),
                    ("rename", "Rename"),
                    ("suspend", "Suspend"),
                    ("void", "Void the daily"),
                    ("uphold", "Reject the appeal"),
                    ("reverse", "Reverse"),
                ],
                max_length=16,
            ),
        ),
        migrations.AlterField(
            "ruling",
            "in_mid_game",
            models.BooleanField(
                default=False,
                help_text="Made before the game ended, so it does not release a held win.",
            ),
        ),
    ]
