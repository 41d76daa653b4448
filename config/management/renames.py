"""Keeps permissions working when a migration renames a model.

Django renames the model's content type but not its permissions. It creates new ones instead, so
users and groups would silently lose their access, in an upgrade and in a restored backup alike.
"""

from collections.abc import Iterable, Iterator
from functools import partial
from typing import cast

from django.apps.registry import Apps
from django.db.backends.base.schema import BaseDatabaseSchemaEditor
from django.db.migrations import Migration, RenameModel, RunPython, SeparateDatabaseAndState
from django.db.migrations.operations.base import Operation


def add_permission_renames(plan: Iterable[tuple[Migration, bool]], **_: object) -> None:
    """Receives `pre_migrate`, and adds a step to each planned migration that renames a model."""
    for migration, _backwards in plan:
        rename = partial(_rename, migration.app_label)
        operations = cast(list[Operation], migration.operations)
        for old, new in list(_renamed_models(operations)):
            operations.append(RunPython(partial(rename, old, new), partial(rename, new, old)))


def _renamed_models(operations: Iterable[Operation]) -> Iterator[tuple[str, str]]:
    for operation in operations:
        if isinstance(operation, RenameModel):
            yield operation.old_name_lower, operation.new_name_lower
        elif isinstance(operation, SeparateDatabaseAndState):
            yield from _renamed_models(operation.state_operations)


def _rename(app_label: str, old: str, new: str, apps: Apps, _: BaseDatabaseSchemaEditor) -> None:
    try:
        content_type, permission = map(
            apps.get_model, ("contenttypes.ContentType", "auth.Permission")
        )
    except LookupError:
        # A new database, in which these tables do not exist yet.
        return
    content_types = content_type._default_manager.filter(app_label=app_label)
    # Django has done this already, unless the rename changes only the migration state.
    if not content_types.filter(model=new).exists():
        content_types.filter(model=old).update(model=new)
    permissions = permission._default_manager.filter(
        content_type__in=content_types.filter(model=new)
    )
    for action in ("add", "change", "delete", "view"):
        if not permissions.filter(codename=f"{action}_{new}").exists():
            permissions.filter(codename=f"{action}_{old}").update(
                codename=f"{action}_{new}", name=f"Can {action} {new}"
            )
