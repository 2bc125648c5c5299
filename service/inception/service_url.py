"""The address at which INCEpTION calls this service."""

import re
from urllib.parse import quote, urlsplit

from recommenders.errors import InputError

DEFAULT_SERVICE_URL = "http://127.0.0.1:5000"

_HOST = re.compile(r"[a-z0-9]([a-z0-9-]*[a-z0-9])?(\.[a-z0-9]([a-z0-9-]*[a-z0-9])?)*")
_PATH = re.compile(r"(/([\w:@&=+,.!~*'$;()-]|%[0-9a-fA-F]{2})+)*", re.ASCII)
_TOKEN_PREFIX = re.compile(r"/k/[^/]")


def checked_service_url(url: str) -> str:
    """The URL without a final slash. No message repeats it, since it may hold a secret."""
    try:
        parts = urlsplit(url.strip())
        port = parts.port
    except ValueError:
        raise _refusal("has an invalid host or port", f"write it like {DEFAULT_SERVICE_URL}") from None
    host, path = parts.hostname, parts.path.rstrip("/")
    if parts.scheme not in ("http", "https") or not host:
        raise _refusal("does not start with http:// or https:// and a host", f"write it like {DEFAULT_SERVICE_URL}")
    if "@" in parts.netloc:
        raise _refusal("has a user or password, which INCEpTION never sends", "set FINNOTATE_TOKEN instead")
    if "?" in url or "#" in url:
        raise _refusal("has a query or fragment, which INCEpTION drops", "remove everything from the ? or # on")
    if "_" in host:
        raise _refusal("has an underscore in its host, which INCEpTION refuses", "use a name with a hyphen instead")
    if not _HOST.fullmatch(host):
        raise _refusal("has a host that INCEpTION refuses", "use an IPv4 address, or a name of a-z, 0-9, - and dots")
    if port == 0:
        raise _refusal("has the port 0", "give the port that the service listens on")
    if not _PATH.fullmatch(path):
        raise _refusal("has // or a character in its path that INCEpTION refuses", "remove or percent-encode it")
    return f"{parts.scheme}://{parts.netloc}{path}"


def with_token(url: str, token: str | None) -> str:
    """The path is the only place where INCEpTION can carry a secret. A token that the URL already has stays."""
    if token is None or _TOKEN_PREFIX.search(urlsplit(url).path):
        return url
    return f"{url}/k/{quote(token, safe='+=')}"


def _refusal(cause: str, remedy: str) -> InputError:
    return InputError(f"The service URL {cause}; {remedy}.")
