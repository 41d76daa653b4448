"""Changing the site's settings as its admin would."""

from io import BytesIO

from PIL import Image

from games.site import current
from games.site.models import SiteSettings


def change_site(**fields):
    site = SiteSettings.load()
    for name, value in fields.items():
        setattr(site, name, value)
    site.save()
    current.refresh()


def picture_file(kind="PNG", size=(300, 150), colour="#ff00ff", mode="RGB", **options):
    Image.new(mode, size, colour).save(file := BytesIO(), kind, **options)
    file.name = f"logo.{kind.lower()}"
    file.seek(0)
    return file
