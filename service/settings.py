"""Everything that can be set, as `FINNOTATE_*` variables; docs/configuration.md explains each."""

from pathlib import Path
from typing import Any

from pydantic import Field, HttpUrl, SecretStr, ValidationError, field_validator
from pydantic_settings import SettingsError

from recommenders.errors import InputError
from recommenders.options import Options
from service.token import check_token

_FLAGS = {"port": "--port", "inception_url": "--inception-url"}  # Those that can be invalid.


class Settings(Options):
    host: str = "127.0.0.1"
    port: int = Field(default=5000, ge=0, le=65535)
    token: SecretStr | None = None
    time_limit: float = Field(default=25, gt=0)  # Seconds.
    pool_annotators: bool = False
    max_request_mb: int = Field(default=1024, gt=0)
    max_annotate_kb: int = Field(default=256, gt=0)  # Of a text sent to POST /annotate.
    inception_url: HttpUrl | None = None
    inception_user: str = "admin"
    inception_password: SecretStr | None = None
    inception_password_file: Path | None = None

    @field_validator("inception_url")
    @classmethod
    def _only_an_address(cls, url: HttpUrl | None) -> HttpUrl | None:
        if url and (url.username or url.password or url.query or url.fragment):
            raise ValueError("write it like http://localhost:8080, without user, password, ? or #")
        return url

    @field_validator("token")
    @classmethod
    def _fits_in_a_url(cls, token: SecretStr | None) -> SecretStr | None:
        if token:
            check_token(token.get_secret_value())
        return token


def load_settings(**flags: Any) -> Settings:
    """The environment's settings, under the flags that were given."""
    given = {name: value for name, value in flags.items() if value is not None}
    try:
        return Settings(**given)
    except ValidationError as error:
        problem = error.errors()[0]
        message = problem["msg"].removeprefix("Value error, ")
        name = str(problem["loc"][0])
        source = _FLAGS[name] if name in given and name in _FLAGS else f"FINNOTATE_{name.upper()}"
        raise InputError(f"{source} is not valid: {message}.") from None
    except SettingsError as error:
        raise InputError(f'A FINNOTATE_* variable must hold JSON, such as {{"ORG": "Company"}}: {error}.') from None
