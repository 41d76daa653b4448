"""One list of every kind of competition."""

from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest
from django.utils import timezone

from frontend.admin.actions import RulingPermission, target_actions
from frontend.admin.bases import ReadOnlyAdmin
from frontend.admin.featuring import feature, state_in_words, unfeature
from games.competitions.models import Competition, kinds


class KindFilter(admin.SimpleListFilter):
    """Django's own would read every competition to find the kinds."""

    title = parameter_name = "kind"

    def lookups(self, request: HttpRequest, model_admin: object) -> list[tuple[str, str]]:
        return [(kind, kind) for kind in sorted(kinds())]

    def queryset(
        self, request: HttpRequest, queryset: QuerySet[Competition]
    ) -> QuerySet[Competition]:
        return queryset.filter(kind=self.value()) if self.value() else queryset


@admin.register(Competition)
class CompetitionAdmin(RulingPermission, ReadOnlyAdmin[Competition]):
    list_display = ["title", "kind", "organiser", "opens_at", "state"]
    list_filter = [KindFilter, "closed"]
    list_select_related = ["organiser"]
    fields = [
        *("id", "kind", "name", "former_name", "closed", "moderator_reason"),
        *("organiser", "club", "opens_at", "closes_at", "cancelled"),
    ]
    search_fields = ["name", "=id"]
    search_help_text = "A competition’s name or id."
    ordering = ["-opens_at"]
    actions = [*target_actions(), feature, unfeature]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Competition]:
        """Without the site's own rooms: closing the public lobby would end all matching.

        Rounds and matches are left out too, since they follow their league or knockout.
        """
        return super().get_queryset(request).filter(part_of=None).exclude(name="", organiser=None)

    @admin.display(description="name", ordering="name")
    def title(self, competition: Competition) -> str:
        return competition.name or f"Unnamed {competition.kind}"

    def state(self, competition: Competition) -> str:
        return state_in_words(competition, _phase_of(competition))

    def view_on_site(self, competition: Competition) -> str:
        return competition.specific.get_absolute_url()


def _phase_of(competition: Competition) -> str:
    now = timezone.now()
    if competition.cancelled:
        return "Cancelled"
    if competition.closes_at and competition.closes_at <= now:
        return "Over"
    return "Running" if competition.opens_at and competition.opens_at <= now else "Not started"
