"""Prints every URL pattern that the site has, and each admin list with its search and filters."""

# ruff: noqa: E402 (the models need the apps)

import django

django.setup()

from django.contrib import admin
from django.contrib.auth import get_user_model
from django.test import RequestFactory

from tests.support.routes import addresses


def admin_lists():
    (request := RequestFactory().get("/")).user = get_user_model()(is_superuser=True)
    for model, pages in admin.site._registry.items():
        path = f"/admin/{model._meta.app_label}/{model._meta.model_name}/"
        if pages.get_search_fields(request):
            yield from (f"{path}?q={word}" for word in ("<name>", "<game_id>", "nobody"))
        listed = pages.get_changelist_instance(request)
        for spec in listed.filter_specs:
            yield from (path + one["query_string"] for one in list(spec.choices(listed))[1:])


if __name__ == "__main__":
    print(*(one for one in addresses() if not set(one) & set("^(")), *admin_lists(), sep="\n")
