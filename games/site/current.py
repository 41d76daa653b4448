"""This process's copy of the site's settings, which every page shows and none waits for."""

from games.site.models import SiteSettings

_copy: SiteSettings | None = None


def site_settings() -> SiteSettings:
    """A change that another process has made can take five seconds to arrive."""
    if _copy is None:
        refresh()
    assert _copy is not None
    return _copy


def refresh() -> None:
    global _copy
    changed_at = SiteSettings.objects.values_list("changed_at", flat=True).first()
    if _copy is None or _copy.changed_at != changed_at:
        _copy = SiteSettings.load()
