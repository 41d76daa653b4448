"""Django's settings. What an operator can change comes from the environment."""

from pathlib import Path
from urllib.parse import urlsplit

import django_stubs_ext

from config import env, fingerprints
from frontend import features

# Lets Django's classes take type parameters, as in `ModelAdmin[Result]`.
django_stubs_ext.monkeypatch()

_YEAR_S = 365 * 24 * 60 * 60

DEBUG = env.boolean("FREECELL_DEBUG", default=False)
FREECELL_RATE_LIMITS = env.boolean("FREECELL_RATE_LIMITS", default=True)
FREECELL_HINT_WORKERS = env.integer("FREECELL_HINT_WORKERS", default=1, maximum=32)
FREECELL_REVIEW_PACE = env.decimal("FREECELL_REVIEW_PACE", default=8)
FREECELL_RACE_COUNTDOWN = env.integer("FREECELL_RACE_COUNTDOWN", default=5, maximum=60)
# Longer, so that more racers can join.
FREECELL_PUBLIC_RACE_COUNTDOWN = env.integer(
    "FREECELL_PUBLIC_RACE_COUNTDOWN", default=10, maximum=60
)
FREECELL_RANK_GUESTS = env.boolean("FREECELL_RANK_GUESTS", default=True)
FREECELL_DAILY_RACE_TIMES = env.times_of_day("FREECELL_DAILY_RACE_TIMES", default="19:00")
FREECELL_RANKED_VARIANTS = env.variant_keys(
    "FREECELL_RANKED_VARIANTS", default="freecell 8x3 8x2 7x4 6x4 10x1 bakers eight-off seahaven"
)
FREECELL_DEAL_STOCK = env.integer("FREECELL_DEAL_STOCK", default=10, minimum=0, maximum=1000)
FREECELL_PUZZLE_STOCK = env.integer(
    "FREECELL_PUZZLE_STOCK", default=1000, minimum=0, maximum=20_000
)
FREECELL_MAX_SOCKETS_PER_IP = env.integer(
    "FREECELL_MAX_SOCKETS_PER_IP", default=1000, maximum=1_000_000
)
FREECELL_GUEST_EVENTS = env.boolean("FREECELL_GUEST_EVENTS", default=True)
FREECELL_WEBHOOK_HOSTS = env.hosts(
    "FREECELL_WEBHOOK_HOSTS", default=["discord.com", "discordapp.com", "hooks.slack.com"]
)
FREECELL_TRUSTED_PROXIES = env.networks("FREECELL_TRUSTED_PROXIES")
FREECELL_MEMBERS_ONLY = env.boolean("FREECELL_MEMBERS_ONLY", default=False)
FREECELL_OIDC_ISSUER, _oidc_clients = env.single_sign_on()
FREECELL_OIDC_DOMAINS = env.mail_domains("FREECELL_OIDC_DOMAINS")
FREECELL_BACKUPS = env.boolean("FREECELL_BACKUPS", default=True)
FREECELL_BACKUP_DIR = env.backup_dir()
FREECELL_URL = env.site_url()
ALLOWED_HOSTS = [".localhost", "127.0.0.1", "[::1]", *env.configured_hosts()]
TIME_ZONE = env.time_zone()
REDIS_URL = env.redis_url()
REDIS_PREFIX = "freecell"
CHANNEL_LAYERS = env.channel_layers(REDIS_URL, REDIS_PREFIX)
DATABASES = {"default": env.database()}
SECRET_KEY = env.secret_key()
# A cache in memory ends with its process, and so needs no fingerprint.
_cached_by = REDIS_URL and fingerprints.of_cached_values(DATABASES["default"]["NAME"], SECRET_KEY)
CACHES = env.caches(REDIS_URL, f"{REDIS_PREFIX}-cache-{_cached_by}")

INSTALLED_APPS = [
    "whitenoise.runserver_nostatic",
    "daphne",
    "config",
    # Before the admin, so that it can override admin templates.
    "frontend",
    "frontend.admin.apps.AdminConfig",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.messages",
    "django.contrib.sessions",
    "django.contrib.staticfiles",
    "allauth",
    "allauth.account",
    "allauth.mfa",
    "allauth.socialaccount",
    "allauth.socialaccount.providers.openid_connect",
    "games.jobs",
    "games.site",
    "games.players",
    "games.store",
    "games.signing",
    "games.outages",
    "games.play",
    "games.activity",
    "games.friends",
    "games.watching",
    "games.analysis",
    "games.clubs",
    "games.competitions",
    "games.inbox",
    "games.daily",
    "games.races",
    "games.tournaments",
    "games.challenges",
    "games.knockouts",
    "games.leagues",
    "games.puzzles",
    "games.shared_wins",
    "leaderboards.results",
    "leaderboards.moderation",
    "leaderboards.ratings",
    "leaderboards.boards",
    "leaderboards.races",
    "leaderboards.tournaments",
    "leaderboards.knockouts",
    "leaderboards.placings",
    "leaderboards.trophies",
    "leaderboards.challenges",
    "leaderboards.leagues",
    "leaderboards.fair_play",
    "leaderboards.deals",
    "leaderboards.puzzles",
    "leaderboards.privacy",
]

MIDDLEWARE = [
    "django.middleware.security.SecurityMiddleware",
    "frontend.http.static_files.StaticFiles",
    "csp.middleware.CSPMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "django.middleware.locale.LocaleMiddleware",
    "frontend.http.middleware.CorsMiddleware",
    "frontend.http.middleware.RefusalMiddleware",
    "frontend.http.middleware.NeverCacheMiddleware",
    "frontend.auth.player_cookie.PlayerCookieMiddleware",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "frontend.auth.session_store.AuthenticationMiddleware",
    "frontend.auth.renewal.RenewalMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "frontend.auth.language.AccountLanguageMiddleware",
    "frontend.auth.members_only.MembersOnlyMiddleware",
    "allauth.account.middleware.AccountMiddleware",
]

TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": features.template_folders(),
        "APP_DIRS": True,
        "OPTIONS": {
            "libraries": features.tag_libraries(),
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
            ],
        },
    },
]

ROOT_URLCONF = "config.urls"
ASGI_APPLICATION = "config.asgi.application"
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"

USE_I18N = True
LANGUAGE_CODE = "en"
LANGUAGES = [("en", "English"), ("de", "German"), ("es", "Spanish"), ("fr", "French")]
LANGUAGE_COOKIE_AGE = _YEAR_S
LANGUAGE_COOKIE_SAMESITE = "Lax"
LOCALE_PATHS = [Path(__file__).parents[1] / "frontend" / "locale"]
FORMAT_MODULE_PATH = "frontend.locale"
# Separators would also appear in deal numbers, ids and URLs. Templates ask for them where wanted.
USE_THOUSAND_SEPARATOR = False

AUTH_USER_MODEL = "players.Player"
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": "django.contrib.auth.password_validation.MinimumLengthValidator"},
    {"NAME": "django.contrib.auth.password_validation.CommonPasswordValidator"},
]
SESSION_ENGINE = "frontend.auth.session_store"
# The cookie is all that ties a guest to their games.
SESSION_COOKIE_AGE = _YEAR_S

LOGIN_URL = "sign-in"
PASSWORD_RESET_TIMEOUT = 24 * 60 * 60

# These are django-allauth's.
ACCOUNT_ADAPTER = "frontend.accounts.adapters.AccountAdapter"
MFA_ADAPTER = "frontend.accounts.adapters.MfaAdapter"
SOCIALACCOUNT_ADAPTER = "frontend.accounts.single_sign_on.SingleSignOnAdapter"
ACCOUNT_CHANGE_EMAIL = True
ACCOUNT_EMAIL_SUBJECT_PREFIX = ""
ACCOUNT_EMAIL_UNKNOWN_ACCOUNTS = False
ACCOUNT_PREVENT_ENUMERATION = "strict"
ACCOUNT_REAUTHENTICATION_METHODS = ["password", "mfa"]
# A guest is signed in too, and must still get to the sign-in pages.
ACCOUNT_AUTHENTICATED_LOGIN_REDIRECTS = False
# Those per address leave room for an office.
ACCOUNT_RATE_LIMITS = FREECELL_RATE_LIMITS and {
    "login_failed": "200/5m/ip,10/5m/key,100/d/key",
    "reset_password": "10/h/ip,10/h/key",
    "confirm_email": "10/h/user,200/h/ip,10/h/key",
}
MFA_RATE_LIMITS = FREECELL_RATE_LIMITS and {"webauthn_login": "200/5m/ip"}
MFA_SUPPORTED_TYPES = ["recovery_codes", "totp", "webauthn"]
MFA_PASSKEY_LOGIN_ENABLED = True
# An address that is not confirmed gives no way into an account here.
MFA_ALLOW_UNVERIFIED_EMAIL = True
MFA_TOTP_TOLERANCE = 1
SOCIALACCOUNT_PROVIDERS = {"openid_connect": {"APPS": _oidc_clients}}
SOCIALACCOUNT_EMAIL_AUTHENTICATION_AUTO_CONNECT = True

vars().update(env.mail_server())
EMAIL_TIMEOUT = 10
DEFAULT_FROM_EMAIL = (
    env.string("FREECELL_MAIL_FROM") or f"noreply@{urlsplit(FREECELL_URL).hostname}"
)

SECURE_SSL_REDIRECT = FREECELL_URL.startswith("https:")
SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = SECURE_SSL_REDIRECT
SECURE_HSTS_SECONDS = _YEAR_S if SECURE_SSL_REDIRECT else 0
SECURE_REDIRECT_EXEMPT = [r"^healthz$"]
# HSTS for subdomains and for browsers' preload lists would affect the operator's whole domain.
SILENCED_SYSTEM_CHECKS = ["security.W005", "security.W021"]

CSRF_FAILURE_VIEW = "frontend.http.errors.csrf_failure"
DATA_UPLOAD_MAX_MEMORY_SIZE = 256 * 1024
_oidc_origin = urlsplit(FREECELL_OIDC_ISSUER)._replace(path="").geturl()
CONTENT_SECURITY_POLICY = {
    "DIRECTIVES": {
        "default-src": ["'self'"],
        # The card faces are data: URLs.
        "img-src": ["'self'", "data:"],
        "base-uri": ["'none'"],
        # A browser checks each redirect after a form too, and a provider may lead through any host.
        "form-action": ["'self'", *(["https:", _oidc_origin] if _oidc_clients else [])],
        "frame-ancestors": ["'none'"],
    }
}

STATIC_URL = f"/static/{fingerprints.of_static_files()}/"
WHITENOISE_USE_FINDERS = True
WHITENOISE_ALLOW_ALL_ORIGINS = False
WHITENOISE_MAX_AGE = 0 if DEBUG else _YEAR_S

_log_level = env.choice("FREECELL_LOG_LEVEL", "warning", "info", default="warning")
LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {"json": {"class": "config.server.logs.JsonFormatter"}},
    "handlers": {"stderr": {"class": "logging.StreamHandler", "formatter": "json"}},
    "root": {"handlers": ["stderr"], "level": "WARNING"},
    "loggers": {
        "frontend": {"level": _log_level.upper()},
        "django": {"handlers": [], "level": "WARNING"},
        # A 4xx response is the client's problem, and would only clutter the log.
        "django.request": {"level": "ERROR"},
        # It would log a traceback every second while Redis is down. The relay logs a line.
        "channels_redis": {"level": "CRITICAL"},
        "django.security": {"level": "CRITICAL"},
    },
}
