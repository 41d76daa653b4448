from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("players", "0004_plain_names"),
    ]

    operations = [
        migrations.AlterField(
            model_name="player",
            name="changed_at",
            field=models.DateTimeField(
                db_index=True,
                editable=False,
                help_text="After a change, servers check the player's sockets again.",
                null=True,
            ),
        ),
    ]
