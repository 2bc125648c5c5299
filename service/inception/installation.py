"""The settings with which INCEpTION starts beside this service."""

import secrets

import bcrypt

from recommenders.errors import InputError
from service.inception.account import known_password
from service.inception.service_url import checked_service_url
from service.privacy import write_private
from service.settings import Settings
from service.token import make_token

HOOK_PATH = "/hooks/inception"
_HASH_ROUNDS = 10  # INCEpTION's own. It checks the password anew for every call of its API.
_LONGEST_PASSWORD = 72  # Bytes; bcrypt's limit.


def inception_properties(settings: Settings, service_url: str) -> str:
    """Makes the token and the password if there are none. The text holds the token, but only the password's hash."""
    hook = checked_service_url(service_url) + HOOK_PATH
    password = _password(settings).encode()
    if len(password) > _LONGEST_PASSWORD:
        raise InputError(f"INCEpTION takes no password over {_LONGEST_PASSWORD} bytes; choose a shorter one.")
    properties = {
        "remote-api.enabled": "true",
        "telemetry.auto-respond": "REJECT",
        # These three count only while INCEpTION has no users.
        "security.default-admin-username": settings.inception_user,
        "security.default-admin-password": "{bcrypt}" + bcrypt.hashpw(password, bcrypt.gensalt(_HASH_ROUNDS)).decode(),
        "security.default-admin-remote-access": "true",
        "webhooks.retry-count": "3",
        "webhooks.globalHooks[0].url": hook,
        "webhooks.globalHooks[0].topics[0]": "DOCUMENT_STATE",
        "webhooks.globalHooks[0].auth-header": "Authorization",
        "webhooks.globalHooks[0].auth-header-value": f"Bearer {make_token(settings)}",
    }
    return "".join(f"{name}={value}\n" for name, value in properties.items())


def _password(settings: Settings) -> str:
    file = settings.inception_password_file
    if file and not settings.inception_password and not (file.exists() and file.stat().st_size):
        write_private(file, secrets.token_urlsafe(18) + "\n")
    if password := known_password(settings):
        return password
    raise InputError(
        "INCEpTION needs a password; set FINNOTATE_INCEPTION_PASSWORD, or _PASSWORD_FILE to have one made there."
    )
