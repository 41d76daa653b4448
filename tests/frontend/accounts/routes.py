from tests.support.routes import ANYONE, PLAYERS

ROUTES = [
    ("GET", ANYONE, """
        /account /sign-in /sign-in/code /sign-in/passkey /sign-in/sso/callback /password
        /password/<uidb36>/<key> /account/email/<key>"""),
    ("GET", PLAYERS, """
        /api/v1/me/data /account/passkeys /account/second-factor /account/second-factor/off
        /account/recovery-codes /account/recovery-codes/new"""),
    # A guest has no way to prove who they are, and is never asked to.
    ("GET", PLAYERS - {"guest"}, "/account/prove /account/prove/code /account/prove/passkey"),
    ("POST", PLAYERS, """
        /api/v1/me/tokens /account /account/settings /account/sso /account/passkeys
        /account/passkeys/<pk>"""),
    ("POST", ANYONE, "/sign-in /sign-in/passkey /sign-in/sso /password /api/v1/players"),
]  # fmt: skip
