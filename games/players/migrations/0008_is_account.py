from django.apps.registry import Apps
from django.contrib.auth.hashers import UNUSABLE_PASSWORD_PREFIX
from django.db import migrations, models
from django.db.backends.base.schema import BaseDatabaseSchemaEditor


def mark_accounts(apps: Apps, schema_editor: BaseDatabaseSchemaEditor) -> None:
    """Those who have a password, and the admins who were made without one."""
    players = apps.get_model("players", "Player")._default_manager.using(
        schema_editor.connection.alias
    )
    players.exclude(password__startswith=UNUSABLE_PASSWORD_PREFIX).update(is_account=True)
    players.filter(is_staff=True, last_login=None).update(is_account=True)


class Migration(migrations.Migration):
    dependencies = [
        ("players", "0007_read_only_tokens"),
    ]

    operations = [
        migrations.AddField(
            model_name="player",
            name="is_account",
            field=models.BooleanField(
                db_default=False, default=False, editable=False, verbose_name="account"
            ),
        ),
        migrations.RunPython(mark_accounts, migrations.RunPython.noop),
    ]
