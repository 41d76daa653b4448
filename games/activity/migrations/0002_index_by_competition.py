from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("activity", "0001_initial"),
    ]

    operations = [
        migrations.AlterField(
            model_name="activity",
            name="competition_id",
            field=models.CharField(blank=True, db_index=True, max_length=16),
        ),
    ]
