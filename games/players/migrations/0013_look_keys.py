from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("players", "0012_list_devices"),
    ]

    operations = [
        migrations.AddField(
            model_name="player",
            name="look_key",
            field=models.TextField(db_default="", db_index=True, editable=False),
        ),
    ]
