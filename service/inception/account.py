"""The INCEpTION that the settings name. Its address never comes from a request."""

from recommenders.errors import InputError
from service.inception.client import InceptionClient
from service.settings import Settings

NO_ADDRESS = "The service does not know INCEpTION's address; set FINNOTATE_INCEPTION_URL, _USER and _PASSWORD."


def known_password(settings: Settings) -> str | None:
    """The file is read each time, so a new password needs no restart."""
    if settings.inception_password:
        return settings.inception_password.get_secret_value()
    if settings.inception_password_file is None:
        return None
    try:
        return settings.inception_password_file.read_text(encoding="utf-8-sig").strip("\r\n") or None
    except (OSError, UnicodeError) as error:
        cause = error.strerror if isinstance(error, OSError) else "it is not UTF-8"
        raise InputError(f"FINNOTATE_INCEPTION_PASSWORD_FILE cannot be read ({cause}); correct that.") from None


def configured_client(settings: Settings, password: str | None = None) -> InceptionClient:
    if settings.inception_url is None:
        raise InputError(NO_ADDRESS)
    password = password or known_password(settings)
    if password is None:
        raise InputError("INCEpTION's password is missing; set FINNOTATE_INCEPTION_PASSWORD or _PASSWORD_FILE.")
    return InceptionClient(str(settings.inception_url), settings.inception_user, password)
