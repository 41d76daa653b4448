"""The sentences for cheat flags and case reasons, which are stored as codes and parameters."""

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
    return str(_EXPLANATIONS[CheatFlag.Kind(flag.kind)] % flag.params)


def summarize_reasons(case: Case) -> str:
    """For example "1 appeal, even timing, 2 reports"."""
    parts = []
    if count := case.reasons.get("appeal"):
        parts.append(ngettext("%(count)d appeal", "%(count)d appeals", count) % {"count": count})
    parts += [str(kind.label) for kind in CheatFlag.Kind if kind in case.reasons]
    if count := case.reasons.get("report"):
        parts.append(ngettext("%(count)d report", "%(count)d reports", count) % {"count": count})
    return ", ".join(parts)
