from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = []

    operations = [
        migrations.CreateModel(
            name="Headcount",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("process", models.CharField(max_length=16)),
                ("subject", models.CharField(max_length=32)),
                ("watching", models.PositiveIntegerField()),
                ("counted_at", models.DateTimeField()),
            ],
        ),
    ]
