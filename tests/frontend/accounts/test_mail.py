"""Reset mails, sent to a real mail server on loopback that requires encryption and a login."""

import runpy
import ssl
from contextlib import ExitStack

import pytest
import trustme
from aiosmtpd.controller import Controller
from aiosmtpd.smtp import AuthResult

from tests.support.accounts import with_confirmed_address
from tests.support.programs import ROOT, free_port
from tests.support.stored import account

LOGIN, LOGIN_IN_URL = (b"arena@example.org", b"p@ss/word"), "arena%40example.org:p%40ss%2Fword"
SCHEMES = ["smtp+tls", "smtps"]
FAILING = "Mail is failing"

# aiosmtpd warns of its own use of a deprecated attribute, and does not see that SMTPS is encrypted.
pytestmark = pytest.mark.filterwarnings("ignore:Session.login_data", "ignore:Requiring AUTH")


class Inbox(list):
    async def handle_RCPT(self, server, session, envelope, address, options):
        if address.startswith("unknown"):
            return f"550 <{address}> is not known here"
        envelope.rcpt_tos.append(address)
        return "250 OK"

    async def handle_DATA(self, server, session, envelope):
        encrypted = server.transport.get_extra_info("ssl_object") is not None
        self.append((envelope.rcpt_tos, encrypted, session.authenticated))
        return "250 OK"


def check_login(server, session, envelope, mechanism, login):
    return AuthResult(success=tuple(login) == LOGIN, handled=False)


@pytest.fixture
def mail_server(settings, monkeypatch, tmp_path):
    """Starts one, and sets the site up for it as `EMAIL_URL` would. Returns its inbox."""
    authority = trustme.CA()
    authority.cert_pem.write_to_path(tmp_path / "authority.pem")
    monkeypatch.setenv("SSL_CERT_FILE", str(tmp_path / "authority.pem"))
    monkeypatch.setenv("FREECELL_URL", "http://cards.example")

    def start(scheme, login=LOGIN_IN_URL, issuer=authority):
        context = ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
        issuer.issue_cert("127.0.0.1").configure_cert(context)
        encryption = {
            "smtp+tls": {"tls_context": context, "require_starttls": True},
            "smtps": {"ssl_context": context, "auth_require_tls": False},
        }
        options = {"authenticator": check_login, "auth_required": True, **encryption[scheme]}
        server = Controller(inbox := Inbox(), "127.0.0.1", free_port(), **options)
        server.start()
        servers.callback(server.stop)
        monkeypatch.setenv("EMAIL_URL", f"{scheme}://{login}@127.0.0.1:{server.port}")
        for name, value in runpy.run_path(str(ROOT / "config" / "settings.py")).items():
            if name.startswith("EMAIL_") or name == "FREECELL_URL":
                setattr(settings, name, value)
        settings.EMAIL_BACKEND = "django.core.mail.backends.smtp.EmailBackend"
        return inbox

    with ExitStack() as servers:
        yield start


def ask_for_a_link(client, email="cy@example.org"):
    with_confirmed_address(account(), email)
    assert "a link is on its way" in client.post("/password", {"email": email}, follow=True).text


@pytest.mark.parametrize("scheme", SCHEMES)
def test_mail_is_sent_encrypted_and_with_a_login(client, admin_client, mail_server, scheme):
    inbox = mail_server(scheme)
    ask_for_a_link(client)
    assert inbox == [(["cy@example.org"], True, True)]
    assert FAILING not in admin_client.get("/admin/").text


@pytest.mark.parametrize("scheme", SCHEMES)
def test_no_mail_goes_to_a_server_with_an_untrusted_certificate(
    client, admin_client, mail_server, scheme
):
    inbox = mail_server(scheme, issuer=trustme.CA())
    ask_for_a_link(client)
    assert (inbox, "certificate verify failed" in admin_client.get("/admin/").text) == ([], True)


def test_admins_see_that_mail_is_failing_until_one_is_sent(client, admin_client, mail_server, mod):
    mail_server("smtp+tls", login="arena:wrong")
    ask_for_a_link(client)
    page = admin_client.get("/admin/").text
    assert (FAILING in page, "Authentication credentials invalid" in page) == (True, True)
    client.force_login(mod)
    assert FAILING not in client.get("/admin/").text
    mail_server("smtp+tls")
    ask_for_a_link(client, "di@example.org")
    assert FAILING not in admin_client.get("/admin/").text


def test_a_failure_is_stored_without_the_players_address(client, admin_client, mail_server):
    mail_server("smtps")
    ask_for_a_link(client, "unknown@example.org")
    page = admin_client.get("/admin/").text
    assert ("is not known here" in page, "unknown@example.org" in page) == (True, False)
