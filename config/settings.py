"""Django's settings. What an operator can change comes from the environment."""

import os
from urllib.parse import urlsplit

import django_stubs_ext

from config import environment
from config.assets import static_version

# Lets Django's classes take type parameters, as in `ModelAdmin[Result]`.
django_stubs_ext.monkeypatch()

_A_YEAR_S = 365 * 24 * 60 * 60

DEBUG = environment.switch("FREECELL_DEBUG", default=False)
FREECELL_RATE_LIMITS = environment.switch("FREECELL_RATE_LIMITS", default=True)
FREECELL_HINT_WORKERS = environment.count("FREECELL_HINT_WORKERS", default=1, most=32)
FREECELL_REVIEW_PACE = environment.rate("FREECELL_REVIEW_PACE", default=8)
FREECELL_RACE_COUNTDOWN = environment.count("FREECELL_RACE_COUNTDOWN", default=5, most=60)
# Longer, so that more racers can join.
FREECELL_PUBLIC_RACE_COUNTDOWN = environment.count(
    "FREECELL_PUBLIC_RACE_COUNTDOWN", default=10, most=60
)
FREECELL_RANK_GUESTS = environment.switch("FREECELL_RANK_GUESTS", default=True)
FREECELL_SOCKETS_AN_ADDRESS = environment.count(
    "FREECELL_SOCKETS_AN_ADDRESS", default=1000, most=1_000_000
)
FREECELL_TRUSTED_PROXIES = environment.networks("FREECELL_TRUSTED_PROXIES")
FREECELL_URL = environment.site_url()
ALLOWED_HOSTS = [".localhost", "127.0.0.1", "[::1]", *environment.named_hosts()]
TIME_ZONE = environment.time_zone()
REDIS_URL = environment.redis_url()
REDIS_PREFIX = "freecell"
CHANNEL_LAYERS = environment.channel_layers(REDIS_URL, REDIS_PREFIX)
DATABASES = {"default": environment.database()}
SECRET_KEY = environment.secret_key()

INSTALLED_APPS = [
    "whitenoise.runserver_nostatic",
    "daphne",
    "config",
    # Before the admin, some of whose templates it extends.
    "frontend",
    "django.contrib.admin",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.messages",
    "django.contrib.sessions",
    "django.contrib.staticfiles",
    "games.players",
    "games.store",
    "games.live",
    "games.coach",
    "games.daily",
    "games.races",
    "leaderboards.results",
    "leaderboards.moderation",
    "leaderboards.ratings",
    "leaderboards.standings",
]

MIDDLEWARE = [
    "django.middleware.security.SecurityMiddleware",
    "frontend.static_files.StaticFiles",
    "csp.middleware.CSPMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "frontend.middleware.RefusalMiddleware",
    "frontend.middleware.NeverCacheMiddleware",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
]

TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "APP_DIRS": True,
        "OPTIONS": {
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
USE_I18N = False

AUTH_USER_MODEL = "players.Player"
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": "django.contrib.auth.password_validation.MinimumLengthValidator"},
    {"NAME": "django.contrib.auth.password_validation.CommonPasswordValidator"},
]
# The cookie is all that ties a guest to their games.
SESSION_COOKIE_AGE = _A_YEAR_S

PASSWORD_RESET_TIMEOUT = 24 * 60 * 60

_mail_scheme, EMAIL_HOST, EMAIL_PORT, EMAIL_HOST_USER, EMAIL_HOST_PASSWORD = (
    environment.mail_server()
)
EMAIL_USE_TLS, EMAIL_USE_SSL = _mail_scheme == "smtp+tls", _mail_scheme == "smtps"
EMAIL_TIMEOUT = 10
DEFAULT_FROM_EMAIL = os.environ.get("FREECELL_MAIL_FROM") or (
    f"FreeCell Arena <noreply@{urlsplit(FREECELL_URL).hostname}>"
)

SECURE_SSL_REDIRECT = FREECELL_URL.startswith("https:")
SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = SECURE_SSL_REDIRECT
SECURE_HSTS_SECONDS = _A_YEAR_S if SECURE_SSL_REDIRECT else 0
SECURE_REDIRECT_EXEMPT = [r"^healthz$"]
# HSTS for subdomains and for browsers' preload lists binds a whole domain, which is not ours.
SILENCED_SYSTEM_CHECKS = ["security.W005", "security.W021"]

CSRF_FAILURE_VIEW = "frontend.errors.csrf_failure"
DATA_UPLOAD_MAX_MEMORY_SIZE = 256 * 1024
CONTENT_SECURITY_POLICY = {
    "DIRECTIVES": {
        "default-src": ["'self'"],
        # The cards' drawings.
        "img-src": ["'self'", "data:"],
        "base-uri": ["'none'"],
        "form-action": ["'self'"],
        "frame-ancestors": ["'none'"],
    }
}

STATIC_URL = f"/static/{static_version()}/"
WHITENOISE_USE_FINDERS = True
WHITENOISE_MAX_AGE = 0 if DEBUG else _A_YEAR_S

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {"json": {"class": "config.logs.JsonFormatter"}},
    "handlers": {"stderr": {"class": "logging.StreamHandler", "formatter": "json"}},
    "root": {"handlers": ["stderr"], "level": "WARNING"},
    "loggers": {
        "frontend": {"level": environment.choice("FREECELL_LOG_LEVEL", "warning", "info").upper()},
        "django": {"handlers": [], "level": "WARNING"},
        # A refused request is the client's news, not the operator's.
        "django.request": {"level": "ERROR"},
        # It would log a traceback every second while Redis is down. The relay logs a line.
        "channels_redis": {"level": "CRITICAL"},
        "django.security": {"level": "CRITICAL"},
    },
}
