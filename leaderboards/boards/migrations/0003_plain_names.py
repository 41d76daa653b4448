from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [("standings", "0002_entry_scope")]

    operations = [
        migrations.RenameModel("Edition", "LeaderboardVersion"),
        migrations.RenameModel("Tally", "DaySummary"),
    ]
