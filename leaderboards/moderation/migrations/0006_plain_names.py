import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("moderation", "0005_hold_again")]

    operations = [
        migrations.RenameModel("Sign", "CheatFlag"),
        migrations.AlterField(
            model_name="cheatflag",
            name="game",
            field=models.ForeignKey(
                db_index=False,
                on_delete=django.db.models.deletion.PROTECT,
                related_name="cheat_flags",
                to="store.game",
            ),
        ),
    ]
