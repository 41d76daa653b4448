from django.contrib import admin

from frontend.admin.actions import RulingPermission, actions_on
from frontend.admin.bases import ReadOnlyAdmin
from games.daily.models import Daily
from leaderboards.moderation.effects import voiding_of
from leaderboards.moderation.models import Action


@admin.register(Daily)
class DailyAdmin(RulingPermission, ReadOnlyAdmin[Daily]):
    # The deal and the par line are left out, because they may be sealed.
    list_display = ["date", "par", "difficulty", "counts"]
    fields = ["date", "par", "difficulty", "counts"]
    ordering = ["-date"]
    list_per_page = 31
    actions = actions_on(lambda daily: daily, Action.VOID)

    @admin.display(boolean=True)
    def counts(self, daily: Daily) -> bool:
        return voiding_of(daily.date) is None
