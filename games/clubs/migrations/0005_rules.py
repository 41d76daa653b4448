from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("clubs", "0004_known_members"),
    ]

    operations = [
        migrations.AddField(
            model_name="club",
            name="rules",
            field=models.TextField(blank=True, db_default="", default="", help_text="Markdown."),
        ),
    ]
