"""The cache's two backends.

django-allauth keeps its rate limits and the used authenticator codes in the cache, and refuses
every sign-in if it cannot write there. So each process also keeps those keys in a store of their
own. It works while Redis is down, and no flood of cached pages can push them out.
"""

from typing import Any

from django.core.cache.backends.base import BaseCache
from django.core.cache.backends.locmem import LocMemCache
from django_redis.cache import RedisCache

_own = LocMemCache("sign-in", {"OPTIONS": {"MAX_ENTRIES": 100_000}})


def _guards_sign_in(key: str) -> bool:
    return key.startswith(("allauth", "jwt:"))


class _KeepsSignInKeys(BaseCache):
    def add(self, key: str, *args: Any, **options: Any) -> bool:
        # It is None while Redis is down.
        added: bool | None = super().add(key, *args, **options)
        if _guards_sign_in(key) and added is not False:
            added_here = _own.add(key, *args, **options)
            return added or added_here
        return bool(added)

    def get(self, key: str, default: Any = None, version: int | None = None) -> Any:
        if _guards_sign_in(key):
            default = _own.get(key, default)
        return super().get(key, default, version)

    def set(self, key: str, *args: Any, **options: Any) -> Any:
        if _guards_sign_in(key):
            _own.set(key, *args, **options)
        return super().set(key, *args, **options)

    def delete(self, key: str, version: int | None = None) -> bool:
        _own.delete(key)
        return super().delete(key, version)

    def clear(self) -> None:
        _own.clear()
        super().clear()


class LocalCache(_KeepsSignInKeys, LocMemCache):
    pass


class SharedCache(_KeepsSignInKeys, RedisCache):  # type: ignore[misc]
    pass
