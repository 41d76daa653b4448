from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("moderation", "0001_initial"),
    ]

    operations = [
        migrations.AlterField(
            model_name="ruling",
            name="action",
            field=models.CharField(
                choices=[("strike", "Strike"), ("restore", "Restore"), ("clear", "Clear")],
                max_length=16,
            ),
        ),
    ]
