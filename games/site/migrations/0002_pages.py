from django.apps.registry import Apps
from django.db import migrations


def add_pages(apps: Apps, schema_editor: object) -> None:
    for name in ("about", "rules", "terms", "privacy"):
        apps.get_model("site.Page").objects.get_or_create(name=name)


class Migration(migrations.Migration):
    dependencies = [("site", "0001_initial")]

    operations = [migrations.RunPython(add_pages, migrations.RunPython.noop)]
