"""The one secret that guards the service."""

import ipaddress
import re
import secrets
from pathlib import Path
from typing import TYPE_CHECKING

from filelock import FileLock

from service.privacy import write_private

if TYPE_CHECKING:
    from service.settings import Settings


def check_token(token: str) -> None:
    if not re.fullmatch(r"[A-Za-z0-9._~+=-]+", token):
        raise ValueError("it goes into a URL, so use only letters, digits and . _ ~ + = -")


def token_file(settings: "Settings") -> Path:
    return settings.data_dir / "token"


def known_token(settings: "Settings") -> str | None:
    """The token that was set, or else the one that an earlier start made."""
    if settings.token:
        return settings.token.get_secret_value()
    file = token_file(settings)
    return (file.read_text(encoding="utf-8").strip() or None) if file.exists() else None


def required_token(settings: "Settings") -> str | None:
    """The token that `serve` asks for: on loopback only one that was set, and elsewhere always one."""
    if is_loopback(settings.host) and not settings.token:
        return None
    return known_token(settings) or make_token(settings)


def make_token(settings: "Settings") -> str:
    file = token_file(settings)
    file.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
    with FileLock(file.with_suffix(".lock")):
        if token := known_token(settings):
            return token
        token = secrets.token_hex(24)
        write_private(file, token + "\n")
    return token


def is_loopback(host: str) -> bool:
    try:
        return ipaddress.ip_address(host).is_loopback
    except ValueError:
        return host == "localhost"
