from django.utils.translation import gettext_lazy as _

from frontend.table.presenting import Presentation
from games.modes import SOLO


class Solo(Presentation):
    mode = SOLO
    start_page = "solo"
    running_reminder = _("Your solo game is running.")


PRESENTATIONS = [Solo()]
