"""Mail, from the setting to a real SMTP server on this machine."""

import ssl
from email import message_from_bytes, policy

import pytest
import trustme
from aiosmtpd.controller import Controller
from aiosmtpd.smtp import AuthResult

from config import environment
from tests.factories import UserFactory
from tests.ports import free_port
from tests.visitor import text_of

NAMES = [f"EMAIL_{each}" for each in ("HOST", "PORT", "HOST_USER", "HOST_PASSWORD", "USE_SSL", "USE_TLS")]
NAMES += ["DEFAULT_FROM_EMAIL"]
pytestmark = pytest.mark.filterwarnings("ignore::DeprecationWarning:aiosmtpd")


class PostOffice:
    def __init__(self):
        self.letters, self.passwords, self.answer_to_recipients = [], [], "250 OK"

    def signs_in(self, server, session, envelope, mechanism, given):
        self.passwords.append(given.password)
        return AuthResult(success=given == (b"club", b"p/w"), handled=False)

    async def handle_RCPT(self, server, session, envelope, address, options):
        envelope.rcpt_tos.append(address)
        return self.answer_to_recipients

    async def handle_DATA(self, server, session, envelope):
        is_encrypted = server.transport.get_extra_info("ssl_object") is not None
        letter = message_from_bytes(envelope.content, policy=policy.default)
        self.letters.append((envelope.rcpt_tos, is_encrypted, letter.get_content()))
        return "250 OK"


@pytest.fixture
def post_office(settings, monkeypatch, tmp_path, db):
    running = []

    def opens(scheme, password="p%2Fw", certified="127.0.0.1", has_tls=True):
        authority, context = trustme.CA(), ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
        authority.issue_cert(certified).configure_cert(context)
        authority.cert_pem.write_to_path(tmp_path / "authority.pem")
        monkeypatch.setenv("SSL_CERT_FILE", str(tmp_path / "authority.pem"))
        port = free_port()
        office, tls = (
            PostOffice(),
            {"ssl_context" if scheme == "smtps" else "tls_context": context} if has_tls else {},
        )
        running.append(
            Controller(
                office, "127.0.0.1", port, authenticator=office.signs_in, auth_require_tls=False, **tls
            )
        )
        running[-1].start()
        monkeypatch.setenv("POINTWRIGHT_MAIL", f"{scheme}://club:{password}@127.0.0.1:{port}")
        settings.PUBLIC_URL = environment.PublicUrl("http", "testserver", "testserver")
        settings.EMAIL_BACKEND = "django.core.mail.backends.smtp.EmailBackend"
        for name, value in zip(NAMES, environment.mail(settings.PUBLIC_URL), strict=True):
            setattr(settings, name, value)
        UserFactory(email="pia@example.org")
        return office

    yield opens
    for each in running:
        each.stop()


def asks(visitor):
    return text_of(visitor.submits("forgotten_password", email="pia@example.org"))


@pytest.mark.parametrize("scheme", ["smtp", "smtps"])
def test_a_link_arrives_over_an_encrypted_line(post_office, newcomer, scheme):
    office = post_office(scheme)
    asks(newcomer)
    [(recipients, is_encrypted, letter)] = office.letters
    assert (recipients, is_encrypted, "http://testserver/account/" in letter) == (
        ["pia@example.org"],
        True,
        True,
    )


@pytest.mark.parametrize(
    ("scheme", "fault"),
    [
        ("smtp", {"password": "wrong"}),
        ("smtp", {"has_tls": False}),
        ("smtp", {"certified": "elsewhere.invalid"}),
        ("smtps", {"certified": "elsewhere.invalid"}),
    ],
)
def test_a_server_that_refuses_or_is_not_trusted_is_owned_up_to(post_office, newcomer, caplog, scheme, fault):
    office = post_office(scheme, **fault)
    assert "Mail cannot be sent just now" in asks(newcomer)
    assert (office.letters, b"p/w" in office.passwords, "POINTWRIGHT_MAIL" in caplog.text) == (
        [],
        False,
        True,
    )


def test_a_refused_recipient_is_logged_and_does_not_tell_who_has_an_account(post_office, newcomer, caplog):
    post_office("smtp").answer_to_recipients = "550 No such mailbox"
    assert "If an account has that address" in asks(newcomer)
    assert "did not take the link" in caplog.text
