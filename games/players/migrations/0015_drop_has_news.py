from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [
        ("inbox", "0002_unread_news"),
        ("players", "0014_fill_look_keys"),
    ]

    operations = [
        migrations.RemoveField(
            model_name="player",
            name="has_news",
        ),
    ]
