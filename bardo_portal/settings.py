"""One settings module for every deployment; the environment chooses what differs."""

import os
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

import django_stubs_ext
from csp.constants import NONE, SELF
from django.utils.functional import lazy
from platformdirs import user_data_path

from apps.common.home import Home
from bardo_portal.database import postgresql

django_stubs_ext.monkeypatch()

PACKAGE_DIR = Path(__file__).resolve().parent
# A wheel carries static/ and templates/ inside the package; a checkout keeps them beside it.
SITE_DIR = PACKAGE_DIR if (PACKAGE_DIR / "templates").is_dir() else PACKAGE_DIR.parent
BUILT_DIR = PACKAGE_DIR / "built"

HOME = Home(Path(os.environ.get("BARDO_HOME") or user_data_path("bardo")).expanduser().resolve())
PUBLIC_URL = os.environ.get("BARDO_PUBLIC_URL", "").rstrip("/")
REDIS_URL = os.environ.get("REDIS_URL", "")
PROCESSES = os.environ.get("BARDO_PROCESSES", "")
RPC_URL = os.environ.get("BARDO_RPC_URL", "")
GAS_CAP_ETH = os.environ.get("BARDO_GAS_CAP_ETH") or "0.05"
TOKEN_LICENCE = os.environ.get("BARDO_TOKEN_LICENCE") or "CC-BY-4.0"
IPFS_API = os.environ.get("BARDO_IPFS_API", "").rstrip("/")
SMTP_URL = os.environ.get("BARDO_SMTP_URL", "")
MAIL_FROM = os.environ.get("BARDO_MAIL_FROM", "")
LLM_URL = os.environ.get("BARDO_LLM_URL", "").rstrip("/")
LLM_MODEL = os.environ.get("BARDO_LLM_MODEL", "")
LLM_KEY = os.environ.get("BARDO_LLM_KEY", "")
EXCHANGE = os.environ.get("BARDO_EXCHANGE", "coinbaseexchange")
EXCHANGE_SYMBOL = os.environ.get("BARDO_EXCHANGE_SYMBOL", "ETH/USD")
EXCHANGE_URL = os.environ.get("BARDO_EXCHANGE_URL", "").rstrip("/")

# Lazy, so that commands which need no home do not make one.
SECRET_KEY = lazy(HOME.secret, str)("django")
DEBUG = os.environ.get("BARDO_DEBUG") == "1"

_public = urlsplit(PUBLIC_URL)
_extra_hosts = [_public.hostname, *os.environ.get("BARDO_ALLOWED_HOSTS", "").split(",")]
ALLOWED_HOSTS = ["localhost", "127.0.0.1", "[::1]", *filter(None, _extra_hosts)]
CSRF_TRUSTED_ORIGINS = [f"{_public.scheme}://{_public.netloc}"] if PUBLIC_URL else []
SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = _public.scheme == "https"

INSTALLED_APPS = [
    "apps.accounts",
    "apps.market",
    "apps.events",
    "apps.chain",
    "apps.golems",
    "apps.voice",
    "apps.nfts",
    "apps.collectors",
    "apps.appraisal",
    "apps.purses",
    "apps.achievements",
    "apps.world",
    "apps.knowledge",
    "apps.checkin",
    "apps.engagement",
    "apps.mail",
    "apps.trials",
    "apps.personal",
    "apps.operations",
    "apps.backups",
    "apps.portal",
    "django.contrib.admin.apps.SimpleAdminConfig",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.humanize",
    "django.contrib.messages",
    "django.contrib.sessions",
    "django.contrib.staticfiles",
    "django.forms",
    "allauth",
    "allauth.account",
]

MIDDLEWARE = [
    "django.middleware.security.SecurityMiddleware",
    "whitenoise.middleware.WhiteNoiseMiddleware",
    "csp.middleware.CSPMiddleware",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "apps.accounts.zones.middleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "allauth.account.middleware.AccountMiddleware",
    "django_htmx.middleware.HtmxMiddleware",
    "apps.engagement.visits.middleware",
]

ROOT_URLCONF = "bardo_portal.urls"
ASGI_APPLICATION = "bardo_portal.asgi.application"

TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": [SITE_DIR / "templates"],
        "APP_DIRS": True,
        "OPTIONS": {
            "builtins": [
                "django.templatetags.static",
                "django.contrib.humanize.templatetags.humanize",
                "apps.portal.templatetags.figures",
                "apps.portal.templatetags.market",
                "apps.portal.templatetags.parts",
            ],
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
                "apps.portal.frame.frame",
            ],
        },
    }
]
FORM_RENDERER = "django.forms.renderers.TemplatesSetting"

EMBEDDED_DATABASE: dict[str, Any] = {
    "ENGINE": "django.db.backends.sqlite3",
    "NAME": HOME.database,
    "OPTIONS": {
        # A deferred transaction that reads and then writes fails at once, whatever the timeout.
        "transaction_mode": "IMMEDIATE",
        "timeout": 20,
        # FULL, because a signed transaction must reach the disk before it reaches the chain.
        "init_command": "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL",
    },
}
DATABASE_URL = os.environ.get("DATABASE_URL", "")
DATABASES = {"default": postgresql(DATABASE_URL) if DATABASE_URL else EMBEDDED_DATABASE}
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"

AUTH_USER_MODEL = "accounts.User"
AUTHENTICATION_BACKENDS = ["allauth.account.auth_backends.AuthenticationBackend"]
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": f"django.contrib.auth.password_validation.{name}Validator"}
    for name in ("UserAttributeSimilarity", "MinimumLength", "CommonPassword", "NumericPassword")
]
ACCOUNT_SIGNUP_FIELDS = ["username*", "password1*", "password2*"]
ACCOUNT_EMAIL_VERIFICATION = "none"
ACCOUNT_SESSION_REMEMBER = True
ACCOUNT_SIGNUP_REDIRECT_URL = "hatch"
LOGIN_REDIRECT_URL = "my-golems"
# Only apps.mail sends mail, by its own connection. Django's default would look for a server.
EMAIL_BACKEND = "django.core.mail.backends.dummy.EmailBackend"

TIME_ZONE = "UTC"
USE_I18N = False

STATIC_URL = "/static/"
STATICFILES_DIRS = [SITE_DIR / "static", BUILT_DIR / "static"]
WHITENOISE_USE_FINDERS = True
WHITENOISE_AUTOREFRESH = DEBUG

CONTENT_SECURITY_POLICY = {
    "DIRECTIVES": {
        "default-src": [SELF],
        "script-src": [SELF, "'wasm-unsafe-eval'"],
        "img-src": [SELF, "data:"],
        "media-src": [SELF, "blob:"],
        "base-uri": [NONE],
        "object-src": [NONE],
        "form-action": [SELF],
        "frame-ancestors": [NONE],
    }
}

if REDIS_URL:
    CHANNEL_LAYERS = {
        "default": {
            "BACKEND": "channels_redis.core.RedisChannelLayer",
            # redis-py gives up on a read after 5 s, which would end every idle socket.
            "CONFIG": {"hosts": [{"address": REDIS_URL, "socket_timeout": 15}]},
        }
    }
    CACHES = {
        "default": {
            "BACKEND": "django.core.cache.backends.redis.RedisCache",
            "LOCATION": REDIS_URL,
            "OPTIONS": {"socket_timeout": 5},
        }
    }
else:
    CHANNEL_LAYERS = {"default": {"BACKEND": "channels.layers.InMemoryChannelLayer"}}

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {"plain": {"format": "%(asctime)s %(levelname)s %(name)s: %(message)s"}},
    "handlers": {"stderr": {"class": "logging.StreamHandler", "formatter": "plain"}},
    "root": {"handlers": ["stderr"], "level": "WARNING"},
    "loggers": {"django.request": {"level": "ERROR"}},
}
