"""Reading this module writes nothing: `validate` must run without a data folder."""

from pathlib import Path

from characters.core import limits
from config import data_folder, environment

# A wheel carries templates/ and static/ inside this package; a checkout has them beside it.
_PACKAGE = Path(__file__).resolve().parent
_ASSETS = _PACKAGE if (_PACKAGE / "templates").is_dir() else _PACKAGE.parent

DEBUG = False
SECRET_KEY = data_folder.secret_key()
ROOT_URLCONF = "config.urls"

PUBLIC_URL = environment.public_url()
LAN_PORT: int | None = None  # `serve --lan` sets it.
PROXIES = environment.number("POINTWRIGHT_PROXIES", 1, 1, 9)
INVITED_ONLY = environment.choice("POINTWRIGHT_SIGNUP", "open", "invited") == "invited"
RATE_FACTOR = environment.number("POINTWRIGHT_RATE_FACTOR", 1, 1, 10_000)
LOG_EVERY_REQUEST = environment.choice("POINTWRIGHT_LOG", "problems", "requests") == "requests"

ALLOWED_HOSTS = ["localhost", "127.0.0.1", "[::1]", *([PUBLIC_URL.hostname] if PUBLIC_URL else [])]
CSRF_TRUSTED_ORIGINS = [str(PUBLIC_URL)] if PUBLIC_URL else []
if PUBLIC_URL and PUBLIC_URL.scheme == "https":
    SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = SECURE_SSL_REDIRECT = True
    SECURE_HSTS_SECONDS = 365 * 24 * 60 * 60
    # Whether subdomains and browsers' preload lists follow is for the domain's owner to say, at the proxy.
    SILENCED_SYSTEM_CHECKS = ["security.W005", "security.W021"]

CONTENT_SECURITY_POLICY = {
    "DIRECTIVES": {
        **dict.fromkeys(["base-uri", "frame-ancestors", "frame-src", "object-src"], ("'none'",)),
        # Firefox fetches the icon sprite under default-src, whatever else is set.
        **dict.fromkeys(["default-src", "form-action"], ("'self'",)),
    }
}

(
    EMAIL_HOST,
    EMAIL_PORT,
    EMAIL_HOST_USER,
    EMAIL_HOST_PASSWORD,
    EMAIL_USE_SSL,
    EMAIL_USE_TLS,
    DEFAULT_FROM_EMAIL,
) = environment.mail(PUBLIC_URL)
EMAIL_TIMEOUT = 10

INSTALLED_APPS = [
    "config",
    "rules",
    "characters.accounts",
    "characters",
    "characters.campaigns",
    "characters.transfer",
    "characters.games.mastery",
    "characters.games.percentile",
    "characters.games.competencies",
    "django_htmx",
    "django.contrib.admin.apps.SimpleAdminConfig",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.messages",
    "django.contrib.sessions",
    "django.contrib.staticfiles",
    "django.forms",
]

MIDDLEWARE = [
    "config.middleware.mark_as_ours",
    "config.health.health",
    "config.proxy.behind_proxy",
    "django.middleware.security.SecurityMiddleware",
    "django.middleware.gzip.GZipMiddleware",
    "whitenoise.middleware.WhiteNoiseMiddleware",
    "config.logs.log_requests",
    "csp.middleware.CSPMiddleware",
    "django_htmx.middleware.HtmxMiddleware",
    "config.middleware.never_stale",
    "config.health.database_in_place",
    "config.cookies.own_cookies",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "config.middleware.admin_for_hosts",
    "config.middleware.SignInRequired",
    "config.middleware.rolling_sign_in",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "config.middleware.explain_wrong_method",
    "config.middleware.ExplainExceptions",
]

DATABASES = {"default": environment.database()}
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"

TEMPLATES = [
    {
        "BACKEND": "django.template.backends.jinja2.Jinja2",
        "DIRS": [_ASSETS / "templates"],
        "APP_DIRS": True,
        "OPTIONS": {
            "context_processors": [
                "config.context_processors.csrf",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
            ],
            "environment": "config.templating.environment",
        },
    },
    {  # Only the admin uses Django's own engine.
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": [_PACKAGE / "admin" / "templates"],
        "APP_DIRS": True,
        "OPTIONS": {
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
            ]
        },
    },
]
FORM_RENDERER = "config.templating.FormRenderer"

STATIC_URL = "/static/"
STATICFILES_DIRS = [_ASSETS / "static"]
STORAGES = {"staticfiles": {"BACKEND": "config.static_files.Versioned"}}
WHITENOISE_USE_FINDERS = True
WHITENOISE_MAX_AGE = 365 * 24 * 60 * 60

AUTH_USER_MODEL = "accounts.User"
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": "django.contrib.auth.password_validation.MinimumLengthValidator"},
    {"NAME": "django.contrib.auth.password_validation.CommonPasswordValidator"},
]
LOGIN_URL = "sign_in"
LOGIN_REDIRECT_URL = "characters"
SESSION_COOKIE_AGE = 365 * 24 * 60 * 60
CSRF_FAILURE_VIEW = "config.errors.stale_form"

# A spreadsheet's preview carries its file in the form, a third larger.
DATA_UPLOAD_MAX_MEMORY_SIZE = 2 * limits.FILE_MEGABYTES * limits.MEGABYTE
DATA_UPLOAD_MAX_NUMBER_FIELDS = 4 * limits.ROWS + 2 * limits.COLUMNS
DATA_UPLOAD_MAX_NUMBER_FILES = limits.FILES_AT_ONCE

USE_I18N = False
TIME_ZONE = "UTC"

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "filters": {"brief": {"()": "config.logs.Brief"}},
    "formatters": {"line": {"format": "%(asctime)s %(levelname)s %(message)s"}},
    "handlers": {"stderr": {"class": "logging.StreamHandler", "formatter": "line", "filters": ["brief"]}},
    "root": {"handlers": ["stderr"], "level": "WARNING"},
    "loggers": {
        "pointwright": {"level": "INFO"},
        "django": {"level": "WARNING"},
        "django.request": {"level": "ERROR"},
    },
}
