from django.apps.registry import Apps
from django.contrib.auth import SESSION_KEY
from django.contrib.sessions.backends.db import SessionStore
from django.db import migrations
from django.utils import timezone


def list_devices(apps: Apps, schema_editor: object) -> None:
    """So that an account can sign out a browser that has not come back since."""
    accounts = set(
        apps.get_model("players.Player")
        .objects.filter(is_account=True)
        .values_list("pk", flat=True)
    )
    sessions = apps.get_model("sessions.Session").objects.filter(expire_date__gt=timezone.now())
    device, decode = apps.get_model("players.Device"), SessionStore().decode
    device.objects.bulk_create(
        device(session_id=key, player_id=player_id)
        for key, data in sessions.values_list("session_key", "session_data").iterator()
        if (player_id := decode(data).get(SESSION_KEY)) in accounts
    )


class Migration(migrations.Migration):
    dependencies = [("players", "0011_adoptions_and_devices")]

    operations = [migrations.RunPython(list_devices, migrations.RunPython.noop)]
