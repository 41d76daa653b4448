from typing import Any

from django.contrib.admin.forms import AdminAuthenticationForm
from django.core.exceptions import ValidationError

from frontend.visitors import address_of
from games.players.names import name_key
from games.players.throttles import FAILED_SIGN_INS


class ThrottledSignInForm(AdminAuthenticationForm):
    def clean(self) -> dict[str, Any]:
        assert self.request is not None
        who = address_of(self.request), name_key(self.cleaned_data.get("username", ""))
        FAILED_SIGN_INS.check(*who)
        try:
            return super().clean()
        except ValidationError:
            FAILED_SIGN_INS.count(*who)
            raise
