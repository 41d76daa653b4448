from typing import Any

from django import forms
from django.contrib import admin, messages
from django.db import transaction
from django.db.models import Model
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.templatetags.static import static
from django.utils.html import format_html

from frontend.http.forms import RuleField, as_sentence
from frontend.identity.logos import read_logo
from games.players.names import clean_line
from games.refusal import Malformed
from games.site.current import refresh
from games.site.models import Page, SiteSettings

_MAX_NAME_LENGTH = SiteSettings._meta.get_field("name").max_length or 0


class _FixedRows:
    actions: Any = None

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: Model | None = None) -> bool:
        return False


class SiteSettingsForm(forms.ModelForm[SiteSettings]):
    name = RuleField(lambda typed: clean_line(typed, _MAX_NAME_LENGTH), max_length=_MAX_NAME_LENGTH)
    new_logo = forms.FileField(
        required=False,
        widget=forms.FileInput({"accept": "image/png,image/jpeg,image/webp,image/gif"}),
        help_text="A PNG, JPEG, WebP or GIF picture, best square. It is shown on the header’s dark "
        "colour. Your browser shrinks one of more than 150 KB.",
    )
    remove_logo = forms.BooleanField(required=False)

    def clean_new_logo(self) -> bytes | None:
        try:
            return read_logo(file) if (file := self.cleaned_data["new_logo"]) else None
        except Malformed as error:
            raise forms.ValidationError(as_sentence(error)) from None


@admin.register(SiteSettings)
class SiteSettingsAdmin(_FixedRows, admin.ModelAdmin[SiteSettings]):
    """There is one row, so its list leads straight to it."""

    form = SiteSettingsForm
    readonly_fields = ["current_logo"]
    fieldsets = [
        ("Identity", {"fields": ["name", "current_logo", "new_logo", "remove_logo", "accent"]}),
        ("To visitors", {"fields": ["contact", "banner"]}),
        ("Safety", {"fields": ["blocked_words", "staff_need_second_factor"]}),
    ]
    change_form_template = "identity/settings.html"

    def changelist_view(self, request: HttpRequest, extra_context: Any = None) -> HttpResponse:
        return redirect("admin:site_sitesettings_change", 1)

    def get_object(self, request: HttpRequest, *args: Any, **kwargs: Any) -> SiteSettings:
        return SiteSettings.load()

    def current_logo(self, site: SiteSettings) -> str:
        url = site.logo_url(192) if site.logo else static("img/icon.svg")
        return format_html('<img class="logo" src="{}" alt="The logo" width="64" height="64">', url)

    def save_model(self, request: HttpRequest, obj: SiteSettings, form: Any, change: bool) -> None:
        kept = b"" if form.cleaned_data["remove_logo"] else obj.logo
        obj.logo = form.cleaned_data["new_logo"] or kept
        obj.save()
        transaction.on_commit(refresh)

    def response_change(self, request: HttpRequest, obj: SiteSettings) -> HttpResponse:
        messages.success(request, "The settings are saved.")
        return redirect(request.path)


@admin.register(Page)
class PageAdmin(_FixedRows, admin.ModelAdmin[Page]):
    fields = ["text"]
    ordering = ["name"]

    def view_on_site(self, page: Page) -> str:
        return page.get_absolute_url()

    def save_model(self, request: HttpRequest, obj: Page, form: Any, change: bool) -> None:
        obj.save()
        # This makes every process look again whether there are terms.
        SiteSettings.load().save()
        transaction.on_commit(refresh)
