"""The site's settings. docs/hosting.md describes those that come from the environment."""

import math
from typing import Any
from urllib.parse import urlsplit

from csp.constants import NONE, SELF

from config import environment, languages
from config.environment import env

DATA_DIR = environment.data_dir()
CODE_DIR = environment.ROOT
COMMAND = environment.command()
VERSION = environment.version()
# A wheel carries the templates, static files and catalogues inside this package.
ASSETS_DIR = CODE_DIR if environment.IS_CHECKOUT else CODE_DIR / "config"

SECRET_KEY = environment.secret_key(DATA_DIR)
DEBUG = environment.switch("MONKEY_DEBUG")

# Without an address of its own the site answers to any, since a laptop's changes with each wifi.
SITE_URL = environment.site_url()
ALLOWED_HOSTS = [urlsplit(SITE_URL).hostname, "127.0.0.1", "localhost"] if SITE_URL else ["*"]
LAN_URL = env.str("MONKEY_LAN_URL", "")  # for QR codes, in place of the address that the site finds
PROXIES = environment.proxies(SITE_URL)  # config/proxy.py believes these about a visitor

if SITE_URL.startswith("https://"):
    SECURE_SSL_REDIRECT = SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = True
    SECURE_SSL_HOST = urlsplit(SITE_URL).netloc
    SECURE_REDIRECT_EXEMPT = [r"^healthz$"]
    SECURE_HSTS_SECONDS = 365 * 24 * 3600
    SECURE_HSTS_INCLUDE_SUBDOMAINS = SECURE_HSTS_PRELOAD = True
    CSRF_TRUSTED_ORIGINS = [SITE_URL]

INSTALLED_APPS = [
    "home",
    "stats",
    "leagues",
    "games",
    "clubs",
    "accounts",
    "allauth",
    "allauth.account",
    "django_htmx",
    "template_partials",
    "django.contrib.admin.apps.SimpleAdminConfig",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.sessions",
    "django.contrib.messages",
    "django.contrib.staticfiles",
    "django.forms",
]

MIDDLEWARE = [
    "csp.middleware.CSPMiddleware",  # first, so that static files and redirects have the policy too
    "django.middleware.security.SecurityMiddleware",
    "servestatic.middleware.ServeStaticMiddleware",
    "accounts.turns.middleware",
    "django.middleware.gzip.GZipMiddleware",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "allauth.account.middleware.AccountMiddleware",
    "django_htmx.middleware.HtmxMiddleware",
    "home.clubs.visits.TabletVisitMiddleware",
    "home.languages.middleware",  # after that one, which may log a child out
    # Last and synchronous, so that all from `accounts.turns` down runs in one go, off the event loop.
    "config.interpreter.roomy_stack",
]

ROOT_URLCONF = "config.urls"
ASGI_APPLICATION = "config.asgi.application"

TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": [ASSETS_DIR / "templates"],
        "APP_DIRS": True,
        "OPTIONS": {
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
                "accounts.players.viewer_context",
            ],
            "builtins": [
                "django.templatetags.i18n",
                "django.templatetags.static",
                "accounts.templatetags.art",
                "accounts.templatetags.dates",
            ],
        },
    }
]
FORM_RENDERER = "config.forms.Renderer"

DATABASES = {"default": environment.database(DATA_DIR)}
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"

# How many are kept. With 0 the site makes none. It is rounded up, so that nothing else turns them off.
DAILY_BACKUPS = math.ceil(environment.number("MONKEY_DAILY_BACKUPS", 14, lowest=0, highest=365))

REDIS_URL = environment.redis_url()
if REDIS_URL:
    # The list-based Redis layer times out when idle, and runs out of connections in a burst.
    CHANNEL_LAYERS = {
        "default": {
            "BACKEND": "channels_redis.pubsub.RedisPubSubChannelLayer",
            # Redis publishes across its numbered databases, which would mix two sites' words.
            "CONFIG": {"hosts": [REDIS_URL], "prefix": f"monkey{urlsplit(REDIS_URL).path.strip('/') or 0}"},
        }
    }
    CACHES: dict[str, Any] = {"default": {"BACKEND": "config.cache.SharedCache", "LOCATION": REDIS_URL}}
else:
    CHANNEL_LAYERS = {"default": {"BACKEND": "channels.layers.InMemoryChannelLayer"}}
    CACHES = {
        "default": {
            "BACKEND": "django.core.cache.backends.locmem.LocMemCache",
            "OPTIONS": {"MAX_ENTRIES": 20_000},
        }
    }

AUTH_USER_MODEL = "accounts.User"
AUTHENTICATION_BACKENDS = ["clubs.backend.CardOrPasswordBackend"]
PASSWORD_HASHERS = ["accounts.hashers.PoliteHasher"]
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": "django.contrib.auth.password_validation.MinimumLengthValidator"},
    {"NAME": "django.contrib.auth.password_validation.CommonPasswordValidator"},
]
LOGIN_URL = "account_login"
LOGIN_REDIRECT_URL = "front"
SESSION_ENGINE = "accounts.sessions"
SESSION_COOKIE_AGE = 180 * 24 * 3600  # a guest's results hang on their session

ACCOUNT_ADAPTER = "home.people.signup.InvitingAdapter"
ACCOUNT_FORMS = {
    "signup": "accounts.forms.SignupForm",
    "login": "accounts.forms.LoginForm",
    "set_password": "clubs.forms.SetPasswordForm",
}
ACCOUNT_SIGNUP_FIELDS = ["username*", "password1*", "email"]
ACCOUNT_EMAIL_VERIFICATION = "none"  # or signing up fails whenever mail is down
ACCOUNT_UNIQUE_EMAIL = False  # brothers and sisters share a parent's address
ACCOUNT_SESSION_REMEMBER = True
ACCOUNT_PRESERVE_USERNAME_CASING = False
ACCOUNT_EMAIL_SUBJECT_PREFIX = "Monkey League: "
ACCOUNT_EMAIL_UNKNOWN_ACCOUNTS = False
# allauth's own limits lock out a class that shares one address.
ACCOUNT_RATE_LIMITS = {"login": "300/m/ip", "signup": "120/m/ip", "login_failed": "120/m/ip,5/5m/key"}

EMAIL_URL = env.str("EMAIL_URL", "")
globals().update(environment.mail(SITE_URL))

CONTENT_SECURITY_POLICY = {
    "DIRECTIVES": {
        "default-src": [SELF],
        "img-src": [SELF, "data:"],
        "object-src": [NONE],
        "base-uri": [NONE],
        "form-action": [SELF],
        "frame-ancestors": [NONE],
    }
}

LANGUAGE_CODE = "en-gb"
LOCALE_DIR = ASSETS_DIR / "locale"
LANGUAGES = [(LANGUAGE_CODE, "English"), *languages.offered(LOCALE_DIR)]
LOCALE_PATHS = [environment.compiled_catalogues(LOCALE_DIR, DATA_DIR)]
USE_I18N = True
TIME_ZONE = environment.time_zone()

STATIC_URL = "/static/"
STATIC_ROOT = DATA_DIR / "static"
STATICFILES_DIRS = [ASSETS_DIR / "static"]
SERVESTATIC_MIMETYPES = {".webmanifest": "application/manifest+json"}
STORAGES = {
    "default": {"BACKEND": "django.core.files.storage.FileSystemStorage"},
    "staticfiles": {"BACKEND": "config.storage.StaticStorage"},
}

# Scales the waits in which no person has to act: animations, count-ins and bots' thinking.
WAIT_SCALE = environment.number("MONKEY_WAIT_SCALE", 1, lowest=0, highest=10)

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {
        "plain": {
            "class": "config.logs.WithoutSecrets",
            "format": "{asctime} {levelname} {name}: {message}",
            "style": "{",
        }
    },
    "handlers": {"console": {"class": "logging.StreamHandler", "formatter": "plain"}},
    "root": {
        "handlers": ["console"],
        "level": environment.choice("MONKEY_LOG_LEVEL", "warning", "info", "error").upper(),
    },
    "loggers": {
        # In place of Django's own handlers, which would write past the formatter.
        "django": {"handlers": [], "level": "NOTSET"},
        # It prints a traceback each second while Redis is away. The hub says the same in a line.
        "channels_redis.pubsub": {"level": "CRITICAL"},
    },
}
