"""The part of a request's body that says how a tournament's deals are played."""

from collections.abc import Callable
from dataclasses import fields, replace
from typing import Annotated

from pydantic import Field, ValidationError, WrapValidator

from frontend.api.conventions import AdmissionBody, Body, Instant
from frontend.table import schemas as game_schemas
from games.play.ranked_deals import find_difficulty
from games.refusal import Malformed
from games.rules import find_variant
from games.tournaments import drafts
from games.tournaments.drafts import Draft
from games.tournaments.models import Format, PlannedDeal, RankBy

# A strict field takes no JSON text for an enum.
FROM_TEXT = Field(strict=False)


class DealChoice(Body):
    """A field that is left out is as in the tournament."""

    variant: str | None = None
    difficulty: game_schemas.DifficultyKey | None = None


def _count_or_choices(value: object, validate: Callable[[object], object]) -> object:
    """Pydantic's own error would name one of the two types, and not the field."""
    try:
        return validate(value)
    except ValidationError:
        raise ValueError('write a number, or a list of {"variant", "difficulty"}') from None


class PlayOptions(AdmissionBody):
    """The fields that a new tournament, an edit and a league share."""

    opens_at: Instant | None = None
    deals: Annotated[int | list[DealChoice] | None, WrapValidator(_count_or_choices)] = None
    variant: str | None = None
    difficulty: game_schemas.DifficultyKey | None = None
    by: Annotated[RankBy, FROM_TEXT] | None = None
    strict: bool = False
    blind: bool = False
    time_limit_s: int | None = None
    allows_bots: bool = False
    time_zone: str = "UTC"


def with_options(draft: Draft, body: PlayOptions) -> Draft:
    """The draft, with the fields that the body has."""
    given = body.model_fields_set & {field.name for field in fields(Draft)} - {"club"}
    changes = {field: getattr(body, field) for field in given}
    for required in ("name", "closes_at"):
        if changes.get(required, "") is None:
            raise Malformed(f'"{required}": It cannot be null')
    admission = body.admission(draft.admission)
    return replace(draft, **changes, plan=_plan(draft, body), admission=admission)


def _plan(draft: Draft, body: PlayOptions) -> list[PlannedDeal]:
    if draft.format is Format.ARENA and body.deals is not None:
        raise Malformed('"deals": An arena deals until it closes, so leave this out')
    plan = [_with_choice(planned, body) for planned in draft.plan]
    if isinstance(body.deals, int):
        drafts.check_deal_count(body.deals)
        return (plan * body.deals)[: body.deals]
    if body.deals is not None:
        return [_with_choice(plan[0], choice) for choice in body.deals]
    return plan


def _with_choice(planned: PlannedDeal, choice: DealChoice | PlayOptions) -> PlannedDeal:
    chose_difficulty = "difficulty" in choice.model_fields_set
    difficulty = choice.difficulty if chose_difficulty else planned["difficulty"]
    return PlannedDeal(
        variant=planned["variant"] if choice.variant is None else find_variant(choice.variant).key,
        difficulty=None if difficulty is None else find_difficulty(difficulty).value,
    )
