"""Picking a numbered deal, and practising it. Only a POST starts a game."""

import random
import re
from collections import Counter
from typing import Any, NamedTuple

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext_lazy as _
from django.views.decorators.http import require_http_methods, require_safe
from django_stubs_ext import StrOrPromise

from frontend.auth.sessions import player_or_new_guest, signed_in_player
from frontend.http.errors import mark_refused, wants_json
from frontend.http.forms import as_sentence
from frontend.http.handler import client_ip, reviewer
from frontend.pages.forms import StartForm, VariantForm
from frontend.practice.forms import DealsForm
from frontend.table.views import started_response
from frontend.templatetags.formatting import variant_query
from games.play.ranked_deals import ranked_variants
from games.players.models import Player
from games.players.rate_limits import count_start
from games.refusal import Malformed
from games.rules import FREECELL, Setup, Variant, parse_deal_number
from games.rules.variants import VARIANTS, all_variants
from games.solo.starting import start_practice
from leaderboards.deals import measuring, records
from leaderboards.deals.records import CLASSIC_DEALS

_ROBOT = re.compile(r"bot\b|crawl|spider|preview|externalhit", re.IGNORECASE)
_UNFINISHED_SHOWN = 5

FAMOUS_DEALS: dict[int, StrOrPromise] = {
    1: _("Where everyone starts."),
    164: _("It can be won without using a cell."),
    617: _("Long thought to be impossible. It isn’t."),
    1941: _("Often called the hardest that can be won."),
    10692: _("Another that stops most people."),
    11982: _("The only one of the first 32,000 that can’t be won."),
}


class Block(NamedTuple):
    """A thousand or a hundred deals on the map."""

    deals: range
    solved: int
    is_open: bool


@require_safe
def picker(request: HttpRequest) -> HttpResponse:
    query = DealsForm(request.GET).cleaned_or_refused()
    variant, viewer = query["variant"], signed_in_player(request)
    if query["random"]:
        unsolved = list(
            set(CLASSIC_DEALS) - _solved(viewer, variant) - records.unwinnable_deals(variant)
        )
        return _to_practice(random.choice(unsolved or CLASSIC_DEALS), variant)
    if (typed := request.GET.get("number")) is None:
        return _picker_page(request, variant, query["near"])
    try:
        return _to_practice(parse_deal_number(typed), variant)
    except Malformed as error:
        return _ask_again(request, variant, typed, error)


@require_http_methods(["GET", "HEAD", "POST"])
def practice(request: HttpRequest, deal: str) -> HttpResponse:
    """A GET returns a form that a script submits at once, unless there is a reason to ask first."""
    variant = VariantForm(request.GET).cleaned_or_refused()["variant"]
    try:
        setup = Setup.from_deal(parse_deal_number(deal), variant)
    except Malformed as error:
        if wants_json(request):
            raise
        return _ask_again(request, variant, deal, error)
    if request.method == "POST":
        autoplay = StartForm(request.POST).cleaned_or_refused()["autoplay"]
        player = player_or_new_guest(request)
        count_start(player.id, client_ip(request))
        return started_response(request, start_practice(player, setup, autoplay=autoplay))
    unfinished = None
    if viewer := signed_in_player(request):
        unfinished = (
            records.unfinished_games(viewer)
            .filter(deal=setup.deal_number, variant=variant.key)
            .first()
        )
    is_robot = _ROBOT.search(request.headers.get("User-Agent", ""))
    context = {
        "setup": setup,
        "unfinished": unfinished,
        "start_at_once": not (is_robot or unfinished),
    }
    return render(request, "practice/practice.html", context)


@require_safe
def facts(request: HttpRequest, deal: str) -> HttpResponse:
    """A deal's par and difficulty, fetched separately so that its page need not wait for them."""
    variant = VariantForm(request.GET).cleaned_or_refused()["variant"]
    setup = Setup.from_deal(parse_deal_number(deal), variant)
    found = measuring.facts_for(setup, reviewer(request, signed_in_player(request)))
    return render(request, "practice/verdict.html", {"facts": found})


def _to_practice(number: int, variant: Variant) -> HttpResponse:
    return redirect(reverse("practice", args=[number]) + variant_query(variant.key))


def _ask_again(
    request: HttpRequest, variant: Variant, typed: str, error: Malformed
) -> HttpResponse:
    page = _picker_page(request, variant, None, typed=typed, error=as_sentence(error))
    return mark_refused(page, error)


def _picker_page(
    request: HttpRequest, variant: Variant, near: int | None, **more: str
) -> HttpResponse:
    viewer = signed_in_player(request)
    usual = list(dict.fromkeys([*VARIANTS.values(), *ranked_variants()]))
    practised = records.practised_variants(viewer) if viewer else []
    context = {
        "variant": variant,
        "usual_variants": usual,
        "other_variants": [each for each in all_variants() if each not in usual],
        "mapped_variants": list(dict.fromkeys([FREECELL.key, *practised, variant.key])),
        "famous": FAMOUS_DEALS,
        "unfinished": records.unfinished_games(viewer)[:_UNFINISHED_SHOWN] if viewer else [],
    }
    return render(request, "practice/picker.html", context | _map(viewer, variant, near) | more)


def _map(viewer: Player | None, variant: Variant, near: int | None) -> dict[str, Any]:
    """The thousands, the hundreds of one of them, and the deals of one of those."""
    solved, unwinnable = _solved(viewer, variant), records.unwinnable_deals(variant)
    next_deal = records.lowest_missing(solved | unwinnable)
    near = min(near or next_deal, CLASSIC_DEALS[-1])

    def blocks(deals: range, size: int) -> list[Block]:
        counts = Counter((deal - deals.start) // size for deal in solved if deal in deals)
        parts = [deals[first : first + size] for first in range(0, len(deals), size)]
        return [Block(part, counts[at], near in part) for at, part in enumerate(parts)]

    thousands = blocks(CLASSIC_DEALS, 1000)
    hundreds = blocks(next(block.deals for block in thousands if block.is_open), 100)
    shown = next(block.deals for block in hundreds if block.is_open)
    tried = records.tried_deals(viewer, variant, shown) if viewer else set()
    states = {"solved": solved, "unwinnable": unwinnable, "tried": tried}
    return {
        "next_deal": next_deal,
        "solved_count": sum(block.solved for block in thousands),
        "thousands": thousands,
        "hundreds": hundreds,
        "cells": [
            (deal, next((state for state, deals in states.items() if deal in deals), ""))
            for deal in shown
        ],
    }


def _solved(viewer: Player | None, variant: Variant) -> set[int]:
    return records.solved_deals(viewer, variant, viewer) if viewer else set()
