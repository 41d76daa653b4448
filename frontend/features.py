"""Finding the features: the folders of `frontend` that have a `urls.py`.

The site picks these modules up from each, so a new feature is listed nowhere:

    urls.py          `urlpatterns`, its pages
    api.py           `router`, its routes under /api/v1
    sockets.py       `routes()`, its sockets
    admin.py         its pages in the admin
    presentation.py  how the games of its modes are shown
    tags.py          its template tags, which `{% load %}` knows by the folder's name
    templates/
"""

from importlib import import_module
from importlib.util import find_spec
from pathlib import Path
from types import ModuleType

FOLDERS = sorted(urls.parent for urls in Path(__file__).parent.glob("*/urls.py"))


def modules_named(name: str) -> list[ModuleType]:
    """Import this module of each feature that has one."""
    paths = (f"frontend.{folder.name}.{name}" for folder in FOLDERS)
    return [import_module(path) for path in paths if find_spec(path)]


def template_folders() -> list[Path]:
    return [folder / "templates" for folder in FOLDERS]


def tag_libraries() -> dict[str, str]:
    names = (folder.name for folder in FOLDERS if (folder / "tags.py").exists())
    return {name: f"frontend.{name}.tags" for name in names}
