"""Keep users' documents and secrets from the machine's other users."""

import os
from pathlib import Path


def keep_files_private() -> None:
    """The data folder holds users' documents. Child processes inherit this."""
    os.umask(0o077)


def write_private(file: Path, content: str | bytes) -> None:
    file.parent.mkdir(parents=True, exist_ok=True)
    file.touch(mode=0o600)
    file.chmod(0o600)
    file.write_bytes(content.encode() if isinstance(content, str) else content)
