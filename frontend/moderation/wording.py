"""The sentences for cheat flags and case reasons, which are stored as codes and parameters."""

from typing import Any

from django.utils import translation
from django.utils.translation import gettext, gettext_lazy, ngettext

from leaderboards.moderation.auditing import Damage
from leaderboards.moderation.models import Case, CheatFlag

_EXPLANATIONS = {
    CheatFlag.Kind.PACE: gettext_lazy(
        "Moves: %(moves)d, in %(seconds).1f s. Strong players take 20 seconds or more, at up to "
        "4 moves per second. The win is not ranked until it is cleared."
    ),
    CheatFlag.Kind.EVEN_TIMING: gettext_lazy(
        "%(even_gaps)d of %(gaps)d moves came %(gap_ms)d ms after the one before, give or take "
        "%(within_ms)d ms. A person’s timing varies more."
    ),
    CheatFlag.Kind.TRANSCRIBED: gettext_lazy(
        "The player waited %(seconds)d s at the start, and then made %(moves)d moves about "
        "%(gap_s).1f s apart, with no undo and no pause to think. That is how it looks when "
        "someone types the cards into a solver and reads off its moves. A player who plans a "
        "whole game ahead can look the same."
    ),
    CheatFlag.Kind.FAR_AHEAD: gettext_lazy(
        "It took %(seconds)d s and %(moves)d moves. Their last %(wins)d ranked wins typically "
        "took %(usual_s)d s and %(usual_moves)d moves."
    ),
    CheatFlag.Kind.SOLVERS_LINE: gettext_lazy(
        "Its moves are a %(percent)d%% match for a solution from the solver."
    ),
    CheatFlag.Kind.SEEN_BEFORE: gettext_lazy(
        "It was won in %(seconds)d s. Another player had started this deal in the same browser "
        "%(minutes)d min earlier, in game %(other_game)s. A household may share a browser."
    ),
}


def explain_flag(flag: CheatFlag, *, may_see_cards: bool) -> str:
    is_damage = flag.kind == CheatFlag.Kind.DAMAGE
    if is_damage and not may_see_cards:
        # The verifier's error may name cards of a deal that is sealed to this moderator.
        return ""
    if "text" in flag.params:
        return str(flag.params["text"])
    if is_damage:
        problem = Damage(**flag.params).message.worded(translation)
        return gettext("%(problem)s. Someone has changed the database.") % {"problem": problem}
    if flag.kind == CheatFlag.Kind.COPIED_LINE:
        return _explain_copy(flag.params)
    if flag.kind == CheatFlag.Kind.EARLIER_LOOK:
        return _explain_look(flag.params)
    return str(_EXPLANATIONS[CheatFlag.Kind(flag.kind)] % flag.params)


def explain_to_organiser(flag: CheatFlag) -> str:
    """It says nothing of games outside the event."""
    if flag.kind == CheatFlag.Kind.FAR_AHEAD:
        return gettext("This win is far better than the player’s earlier wins make likely.")
    names_a_game = flag.kind == CheatFlag.Kind.SEEN_BEFORE
    return "" if names_a_game else explain_flag(flag, may_see_cards=False)


def _explain_copy(params: dict[str, Any]) -> str:
    if params["other_game"]:
        match = gettext(
            "Its moves and their order are a %(percent)d%% match for another player’s game, "
            "which made them first."
        )
    else:
        match = gettext(
            "Its moves and their order are a %(percent)d%% match for a solution from this site’s "
            "solver."
        )
    detours = ngettext(
        "The two share %(detours)d move that the solver would not make.",
        "The two share %(detours)d moves that the solver would not make.",
        params["detours"],
    )
    search = gettext(
        "The player spent about %(search_s)d s on thinking and undoing. Players who find their "
        "own way seldom match by more than half."
    )
    return " ".join([match, *([detours] if params["detours"] else []), search]) % params


def _explain_look(params: dict[str, Any]) -> str:
    repeated = [gettext("This win repeats most of that guest’s moves.")] * params["same_moves"]
    if params.get("adopted"):
        look = gettext(
            "A guest started this deal %(minutes)d min earlier. The player has since added that "
            "guest to their account, as their own."
        )
        return " ".join([look % params, *repeated])
    if params["same_browser"]:
        look = gettext(
            "A new guest started this deal in the same browser, %(minutes)d min earlier."
        )
    else:
        look = gettext(
            "A new guest started this deal on the same network, %(minutes)d min earlier."
        )
    doubt = gettext("It may have been a rehearsal, or someone else at home or at work.")
    return " ".join([look % params, *repeated, doubt])


def summarize_reasons(case: Case) -> str:
    """For example "1 appeal, even timing, 2 reports"."""
    parts = []
    if count := case.reasons.get("appeal"):
        parts.append(ngettext("%(count)d appeal", "%(count)d appeals", count) % {"count": count})
    parts += [str(kind.label) for kind in CheatFlag.Kind if kind in case.reasons]
    if count := case.reasons.get("report"):
        parts.append(ngettext("%(count)d report", "%(count)d reports", count) % {"count": count})
    return ", ".join(parts)
