import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("coach", "0001_initial")]

    operations = [
        migrations.RenameModel("Plan", "HintLine"),
        migrations.AlterField(
            model_name="hintline",
            name="game",
            field=models.OneToOneField(
                on_delete=django.db.models.deletion.CASCADE,
                primary_key=True,
                related_name="hint_line",
                serialize=False,
                to="store.game",
            ),
        ),
    ]
