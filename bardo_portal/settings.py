"""One settings module for every deployment; the environment chooses what differs."""

import os
import sys
from pathlib import Path
from typing import Any

import django_stubs_ext
from csp.constants import NONE, SELF
from django.core.exceptions import ImproperlyConfigured
from django.utils.functional import lazy
from django.utils.module_loading import import_string
from platformdirs import user_data_path

from apps.common import bucket_address
from apps.common.home import Home
from bardo_portal import addresses, model_limits
from bardo_portal.database import postgresql

django_stubs_ext.monkeypatch()

PACKAGE_DIR = Path(__file__).resolve().parent
# A wheel carries static/ and templates/ inside the package; a checkout keeps them beside it.
SITE_DIR = PACKAGE_DIR if (PACKAGE_DIR / "templates").is_dir() else PACKAGE_DIR.parent
BUILT_DIR = PACKAGE_DIR / "built"

HOME = Home(Path(os.environ.get("BARDO_HOME") or user_data_path("bardo")).expanduser().resolve())
BUCKET = bucket_address.read(os.environ)
PUBLIC_URL = addresses.public_url(os.environ.get("BARDO_PUBLIC_URL", ""))
REDIS_URL = addresses.redis_url(os.environ.get("REDIS_URL", ""))
PROCESSES = os.environ.get("BARDO_PROCESSES", "")
RPC_URL = os.environ.get("BARDO_RPC_URL", "")
GAS_CAP_ETH = os.environ.get("BARDO_GAS_CAP_ETH") or "0.05"
CONFIRMATIONS = os.environ.get("BARDO_CONFIRMATIONS", "")
USDC_ADDRESS = os.environ.get("BARDO_USDC_ADDRESS", "")
WETH_ADDRESS = os.environ.get("BARDO_WETH_ADDRESS", "")
VAULT_ADDRESS = os.environ.get("BARDO_VAULT_ADDRESS", "")
DUES_ADDRESS = os.environ.get("BARDO_DUES_ADDRESS", "")
UNISWAP_FACTORY = os.environ.get("BARDO_UNISWAP_FACTORY", "")
UNISWAP_ROUTER = os.environ.get("BARDO_UNISWAP_ROUTER", "")
UNISWAP_QUOTER = os.environ.get("BARDO_UNISWAP_QUOTER", "")
UNISWAP_POSITIONS = os.environ.get("BARDO_UNISWAP_POSITIONS", "")
UNISWAP_FEE = os.environ.get("BARDO_UNISWAP_FEE") or "500"
TOKEN_LICENCE = os.environ.get("BARDO_TOKEN_LICENCE") or "CC-BY-4.0"
IPFS_API = os.environ.get("BARDO_IPFS_API", "").rstrip("/")
SMTP_URL = os.environ.get("BARDO_SMTP_URL", "")
MAIL_FROM = os.environ.get("BARDO_MAIL_FROM", "")
NEWS_ALLOW = addresses.allowed_networks(os.environ.get("BARDO_NEWS_ALLOW", ""))
TELEGRAM_URL = (os.environ.get("BARDO_TELEGRAM_URL") or "https://api.telegram.org").rstrip("/")
DISCORD_URL = (os.environ.get("BARDO_DISCORD_URL") or "https://discord.com").rstrip("/")
NTFY_URL = (os.environ.get("BARDO_NTFY_URL") or "https://ntfy.sh").rstrip("/")
ENCODER_DIR = os.environ.get("BARDO_ENCODER_DIR") or None  # or else the hub's own cache
LLM_URL = os.environ.get("BARDO_LLM_URL", "").rstrip("/")
LLM_MODEL = os.environ.get("BARDO_LLM_MODEL", "")
LLM_KEY = os.environ.get("BARDO_LLM_KEY", "")
LLM_SECONDS = model_limits.number("BARDO_LLM_SECONDS", 45, most=240)
LLM_PRICE = model_limits.price("BARDO_LLM_PRICE")
# In micro-USD: for each Golem, and for all of them.
LLM_DAILY = round(1e6 * model_limits.number("BARDO_LLM_DAILY_USD", 1, most=10**6))
LLM_PORTAL_DAILY = round(1e6 * model_limits.number("BARDO_LLM_PORTAL_DAILY_USD", 20, most=10**6))
EXCHANGE = os.environ.get("BARDO_EXCHANGE", "coinbaseexchange")
EXCHANGE_SYMBOL = os.environ.get("BARDO_EXCHANGE_SYMBOL", "ETH/USD")
EXCHANGE_URL = os.environ.get("BARDO_EXCHANGE_URL", "").rstrip("/")
YIELD_NODE_URL = os.environ.get("BARDO_YIELD_NODE_URL", "")
YIELD_POOL = os.environ.get("BARDO_YIELD_POOL", "")
YIELD_VAULT = os.environ.get("BARDO_YIELD_VAULT", "")
METRICS_TOKEN = os.environ.get("BARDO_METRICS_TOKEN", "")

# Lazy, so that commands which need no home do not make one.
SECRET_KEY = lazy(lambda: import_string("apps.chain.home_secrets.signing_key")(), str)()
DEBUG = os.environ.get("BARDO_DEBUG") == "1"

_extra_hosts = addresses.allowed_hosts(PUBLIC_URL, os.environ.get("BARDO_ALLOWED_HOSTS", ""))
ALLOWED_HOSTS = ["localhost", "127.0.0.1", "[::1]", *_extra_hosts]
CSRF_TRUSTED_ORIGINS = [PUBLIC_URL] if PUBLIC_URL else []
# Machines that share a bucket are one portal, wherever each has its home.
_cookie_suffix = addresses.cookie_suffix(PUBLIC_URL, str(BUCKET) if BUCKET else HOME.root)
SESSION_COOKIE_NAME = "sessionid" + _cookie_suffix
CSRF_COOKIE_NAME = "csrftoken" + _cookie_suffix
_is_https = PUBLIC_URL.startswith("https:")
SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = SECURE_SSL_REDIRECT = _is_https
SECURE_HSTS_SECONDS = 365 * 86_400 if _is_https else 0
# Both bind sites that are not this portal's, and are slow to undo, so the operator must choose.
_hsts = addresses.hsts_scope(os.environ.get("BARDO_HSTS", ""))
SECURE_HSTS_INCLUDE_SUBDOMAINS = _hsts != "host"
SECURE_HSTS_PRELOAD = _hsts == "preload"
SILENCED_SYSTEM_CHECKS = (
    ["security.W005", "security.W021"] if _is_https and _hsts != "preload" else []
)
# Monitors ask each machine directly, behind the proxy.
SECURE_REDIRECT_EXEMPT = [r"^healthz$", r"^metrics$"]

# Anyone can send X-Forwarded-For, so only what our own proxies added to it is believed.
_proxies = os.environ.get("BARDO_PROXIES", "").strip() or str(int(_is_https))
if not _proxies.isdecimal():
    raise ImproperlyConfigured(f"BARDO_PROXIES is {_proxies!r}, not a count of proxies such as 1")
ALLAUTH_TRUSTED_PROXY_COUNT = int(_proxies)
if _is_https or ALLAUTH_TRUSTED_PROXY_COUNT:
    SECURE_PROXY_SSL_HEADER = ("HTTP_X_FORWARDED_PROTO", "https")
UNLIMITED_NETWORKS = addresses.unlimited_networks(os.environ.get("BARDO_UNLIMITED", ""))
# A larger body goes to a temporary file as it arrives, which may be slowly.
FILE_UPLOAD_MAX_MEMORY_SIZE = 128 * 2**10

INSTALLED_APPS = [
    "apps.common",
    "apps.accounts",
    "apps.market",
    "apps.events",
    "apps.chain",
    "apps.golems",
    "apps.voice",
    "apps.nfts",
    "apps.bazaar",
    "apps.purses",
    "apps.achievements",
    "apps.world",
    "apps.knowledge",
    "apps.engagement",
    "apps.trials",
    "apps.operations",
    "apps.portal",
    "apps.api",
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
    "allauth.mfa",
]

MIDDLEWARE = [
    "django.middleware.security.SecurityMiddleware",
    "whitenoise.middleware.WhiteNoiseMiddleware",
    "csp.middleware.CSPMiddleware",
    "apps.common.submissions.middleware.OnceMiddleware",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "apps.common.nul_characters.middleware",
    "apps.accounts.time_zones.middleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "allauth.account.middleware.AccountMiddleware",
    "apps.accounts.second_factor.Middleware",
    "django_htmx.middleware.HtmxMiddleware",
    "apps.market.rest.Middleware",
    "apps.engagement.metrics.visits.middleware",
    "apps.portal.news.alert_notices.middleware",
    *(["apps.common.storage.middleware.Middleware"] if BUCKET else []),
]

# Each is called with the logs just indexed or just lost to a reorg, in the indexer's transaction.
CHAIN_LOG_READERS = ["apps.nfts.sales.index_rows.refresh"]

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
                "apps.common.templatetags.form_keys",
                "apps.portal.templatetags.figures",
                "apps.portal.templatetags.bazaar",
                "apps.portal.templatetags.glossary",
                "apps.portal.templatetags.writing",
                "apps.portal.templatetags.layout",
                "apps.portal.templatetags.menus",
                "apps.portal.templatetags.spectre",
            ],
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
                "apps.portal.layout.context_processors.layout",
            ],
        },
    }
]
FORM_RENDERER = "django.forms.renderers.TemplatesSetting"

# Never ANALYZE it. With statistics, SQLite passes over the indexes that the large lists need.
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
# With both servers, every queue has workers of its own, on any number of machines.
OWN_WORKERS = bool(DATABASE_URL and REDIS_URL)
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"

AUTH_USER_MODEL = "accounts.User"
AUTHENTICATION_BACKENDS = ["apps.accounts.backends.UsernameBackend"]
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": f"django.contrib.auth.password_validation.{name}Validator"}
    for name in ("UserAttributeSimilarity", "MinimumLength", "CommonPassword", "NumericPassword")
]
ACCOUNT_SIGNUP_FIELDS = ["username*", "password1*", "password2*"]
ACCOUNT_EMAIL_VERIFICATION = "none"
ACCOUNT_ADAPTER = "apps.accounts.adapters.AccountAdapter"
# A classroom shares one address. "key" is the account whose password is being tried.
ACCOUNT_RATE_LIMITS = {
    "login": "120/m/ip",
    "login_failed": "30/m/ip,10/5m/key",
    "signup": "60/m/ip,500/d/ip",
}
ACCOUNT_REAUTHENTICATION_METHODS = ["password", "mfa"]  # and no mailed code
ACCOUNT_SESSION_REMEMBER = True
ACCOUNT_SIGNUP_REDIRECT_URL = "hatch:index"
MFA_TOTP_ISSUER = "Bardo Portal"
MFA_TOTP_TOLERANCE = 1  # a step of 30 s either way, for a slow typist or a phone's clock
MFA_ALLOW_UNVERIFIED_EMAIL = True  # allauth verifies none here
LOGIN_REDIRECT_URL = "my_golems:index"
# Our mail is sent by its own connection. Django's default would look for a server.
EMAIL_BACKEND = "django.core.mail.backends.dummy.EmailBackend"

TIME_ZONE = "UTC"
USE_I18N = False

STATIC_URL = "/static/"
# The first to hold a file serves it: the minified scripts, or their sources for debugging.
STATICFILES_DIRS = [BUILT_DIR / "static", SITE_DIR / "static"]
if DEBUG:
    STATICFILES_DIRS.reverse()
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

# It holds only rate limits. In the database they bind every process, and outlast Redis.
CACHES = {
    "default": {
        "BACKEND": "django.core.cache.backends.db.DatabaseCache",
        "LOCATION": "rate_limits",
        "OPTIONS": {"MAX_ENTRIES": 20_000},
    }
}

# A cut link says nothing, so without these a process would wait on it for ever.
REDIS_PATIENCE = {
    "socket_connect_timeout": 5,
    "socket_timeout": 10,
    "socket_keepalive": True,
    "health_check_interval": 10,
}
if REDIS_URL:
    CHANNEL_LAYERS = {
        "default": {
            # A subscription outlasts a flush, and nothing is kept for a process that has gone.
            "BACKEND": "channels_redis.pubsub.RedisPubSubChannelLayer",
            "CONFIG": {"hosts": [{"address": REDIS_URL, **REDIS_PATIENCE}]},
        }
    }
else:
    CHANNEL_LAYERS = {"default": {"BACKEND": "channels.layers.InMemoryChannelLayer"}}

_formatters = {"json": {"()": "apps.common.logs.Json"}, "text": {"()": "apps.common.logs.Plain"}}
_log_format = os.environ.get("BARDO_LOG_FORMAT") or ("text" if sys.stderr.isatty() else "json")
if _log_format.lower() not in _formatters:
    raise ImproperlyConfigured(f"BARDO_LOG_FORMAT is {_log_format!r}, not json or text")
LOGGING_CONFIG = "apps.common.logs.configure"
LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": _formatters,
    "handlers": {"stderr": {"class": "logging.StreamHandler", "formatter": _log_format.lower()}},
    "root": {"handlers": ["stderr"], "level": "WARNING"},
    # Without handlers, since Django's own would write past the formatter.
    "loggers": {
        "django": {"handlers": []},
        "django.request": {"level": "ERROR"},
        # Its warning of a malformed answer quotes the address, which may be an owner's secret.
        "urllib3.connection": {"level": "ERROR"},
        # It warns of each retry to the bucket, and whoever asked logs the outage once.
        "urllib3.connectionpool": {"level": "ERROR"},
    },
}
