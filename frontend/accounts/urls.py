"""The names with underscores are django-allauth's, which its views redirect to."""

from allauth.account.views import ReauthenticateView
from allauth.mfa.base import views as mfa
from allauth.mfa.recovery_codes import views as recovery_codes
from django.urls import path

from frontend.accounts import addresses, passkeys, passwords, second_factor, single_sign_on, views
from frontend.accounts.sign_in import hides_player, sign_in_page
from frontend.accounts.table_settings import save_table_settings

_PROVE = {"template_name": "accounts/prove.html"}
_ask_for_code = mfa.AuthenticateView.as_view(template_name="accounts/second_factor.html")
_show_codes = recovery_codes.ViewRecoveryCodesView.as_view(
    template_name="accounts/recovery_codes.html"
)
_replace_codes = recovery_codes.GenerateRecoveryCodesView.as_view(
    template_name="accounts/new_recovery_codes.html"
)

urlpatterns = [
    path("sign-in", sign_in_page, name="sign-in"),
    path("sign-in", sign_in_page, name="account_login"),
    path("sign-in/code", hides_player(_ask_for_code), name="mfa_authenticate"),
    path(
        "sign-in/passkey",
        hides_player(passkeys.SignInWithPasskey.as_view()),
        name="sign-in-with-passkey",
    ),
    path("sign-in/sso", single_sign_on.start, name="single-sign-on"),
    path(
        "sign-in/sso/callback",
        single_sign_on.callback,
        {"provider_id": single_sign_on.PROVIDER},
        name="openid_connect_callback",
    ),
    path("password", passwords.ForgottenPassword.as_view(), name="forgotten-password"),
    path("password", passwords.ForgottenPassword.as_view(), name="account_reset_password"),
    path(
        "password/<uidb36>/<key>",
        hides_player(passwords.NewPassword.as_view()),
        name="account_reset_password_from_key",
    ),
    path("account", views.account, name="account"),
    path("account/email/<key>", addresses.confirm_address, name="confirm-email"),
    path("account/sso", single_sign_on.connect, name="connect-single-sign-on"),
    path("account/settings", save_table_settings),
    path("account/passkeys", passkeys.AddPasskey.as_view(), name="add-passkey"),
    path("account/passkeys/<int:pk>", passkeys.RemovePasskey.as_view(), name="remove-passkey"),
    path("account/second-factor", second_factor.TurnOn.as_view(), name="mfa_activate_totp"),
    path("account/second-factor/off", second_factor.TurnOff.as_view(), name="mfa_deactivate_totp"),
    path("account/recovery-codes", _show_codes, name="mfa_view_recovery_codes"),
    path("account/recovery-codes/new", _replace_codes, name="new-recovery-codes"),
    path("account/prove", ReauthenticateView.as_view(**_PROVE), name="account_reauthenticate"),
    path("account/prove/code", mfa.ReauthenticateView.as_view(**_PROVE), name="mfa_reauthenticate"),
    path(
        "account/prove/passkey",
        passkeys.ProveWithPasskey.as_view(),
        name="mfa_reauthenticate_webauthn",
    ),
]
