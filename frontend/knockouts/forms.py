"""The forms of a knockout's pages. The rules that they check are in `leaderboards.knockouts`."""

from collections.abc import Sequence
from typing import Any

from django import forms
from django.utils.translation import gettext, ngettext
from django.utils.translation import gettext_lazy as _

from frontend.http.forms import Form, OptionField
from frontend.pages.forms import LocalTimeField, reason_field
from frontend.tournaments.forms import LocalTimesForm, TournamentForm
from games.clubs.membership import members_of
from games.clubs.models import Club
from games.competitions.admission import ids_of_names
from games.competitions.models import Competition
from games.knockouts.models import BEST_OF, MAX_PLAYERS, MIN_PLAYERS, Match
from games.players.models import Player
from leaderboards.knockouts import organising, seeding

_FIELD = {"class": "field"}
_DEFAULT_SIZE = 8
_HOUR_S, _DAY_S = 3600, 24 * 3600


def _lengths() -> list[tuple[int, str]]:
    hours = [(n * _HOUR_S, ngettext("%(count)d hour", "%(count)d hours", n), n) for n in (1, 3)]
    days = [(n * _DAY_S, ngettext("%(count)d day", "%(count)d days", n), n) for n in (1, 3, 7, 14)]
    return [(seconds, text % {"count": count}) for seconds, text, count in hours + days]


class KnockoutForm(LocalTimesForm):
    """With no league or tournament to seed from, it starts with the club's members in a list."""

    name = TournamentForm.base_fields["name"]
    seeded_from = forms.ChoiceField(label=_("Players"), required=False, widget=forms.Select(_FIELD))
    size = forms.IntegerField(
        label=_("How many"),
        required=False,
        widget=forms.NumberInput(_FIELD | {"min": MIN_PLAYERS, "max": MAX_PLAYERS}),
    )
    players = forms.CharField(
        label=_("Their names, one on each line, with the top seed first"),
        required=False,
        widget=forms.Textarea(_FIELD | {"rows": 8, "dir": "auto"}),
    )
    best_of = forms.TypedChoiceField(
        coerce=int,
        choices=lambda: [(n, gettext("Best of %(count)s") % {"count": n}) for n in BEST_OF],
        widget=forms.RadioSelect,
    )
    round_length_s = forms.TypedChoiceField(
        label=_("Time for each match"), coerce=int, choices=_lengths, widget=forms.Select(_FIELD)
    )
    live_final = forms.BooleanField(label=_("Hold the final live"), required=False)
    opens_at = LocalTimeField(label=_("Opens"), required=False)

    def __init__(self, data: Any, club: Club, sources: Sequence[Competition]) -> None:
        members = members_of(club).values_list("player__username", flat=True)[:MAX_PLAYERS]
        initial = {
            "seeded_from": sources[0].id if sources else "",
            "size": _DEFAULT_SIZE,
            "players": "\n".join(members),
            "best_of": organising.DEFAULT_BEST_OF,
            "round_length_s": organising.DEFAULT_ROUND_LENGTH_S,
        }
        super().__init__(data, initial)
        self._club = club
        best_of = [(one.id, _("The best of %(name)s") % {"name": one.title}) for one in sources]
        self.fields["seeded_from"].choices = [*best_of, ("", _("Named players"))]  # type: ignore[attr-defined]

    def draft(self, organiser: Player) -> organising.Draft:
        """Raises `Refusal`."""
        fields = self.cleaned_data
        if fields["seeded_from"]:
            source = seeding.find_source(fields["seeded_from"], organiser)
            player_ids = seeding.leaders_of(source, self._club, fields["size"])
        else:
            player_ids = ids_of_names(fields["players"])
        terms = "name", "best_of", "round_length_s", "opens_at", "live_final"
        return organising.Draft(
            club=self._club, player_ids=player_ids, **{name: fields[name] for name in terms}
        )


class MatchActionForm(Form):
    action = OptionField("action", ["live", "set", "start", "extend", "award"])


class AwardForm(Form):
    player = forms.ChoiceField(
        label=_("Who goes on"),
        widget=forms.Select(_FIELD),
        error_messages={"required": _("Choose a player.")},
    )
    reason = reason_field(_("Reason, which the match’s page will show"))

    def __init__(self, data: Any, match: Match) -> None:
        super().__init__(data)
        named = [(seed.player_id, seed.player.display_name) for seed in match.seeds]
        self.fields["player"].choices = [("", "—"), *named]  # type: ignore[attr-defined]
