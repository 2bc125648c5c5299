"""Checksums for a model's folder, since weights with a few wrong bytes load well and answer wrongly."""

import hashlib
import json
import os
from pathlib import Path

_CHECKSUMS = "checksums.json"


def seal(folder: Path) -> None:
    """Note what the folder holds, and see it onto the disk before anything points to it."""
    checksums = {file.name: _checksum(file) for file in folder.iterdir()}
    (folder / _CHECKSUMS).write_text(json.dumps(checksums), encoding="utf-8")
    for file in folder.iterdir():
        with file.open("r+b") as opened:
            os.fsync(opened.fileno())


def verify(folder: Path) -> None:
    for name, checksum in json.loads((folder / _CHECKSUMS).read_bytes()).items():
        if _checksum(folder / name) != checksum:
            raise ValueError(f"{name} is damaged")


def _checksum(file: Path) -> str:
    with file.open("rb") as opened:
        return hashlib.file_digest(opened, "sha256").hexdigest()
