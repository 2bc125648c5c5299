"""Accept exports for curated training. They wait in the data folder, so that the job outlives the process."""

import secrets
import shutil
import tempfile
from collections.abc import Iterable
from pathlib import Path, PureWindowsPath
from typing import BinaryIO

from recommenders.errors import InputError, UnavailableError
from service.exports.gold import check_export
from service.learning.store import ARRIVING, Store

MOST_WAITING = 20
_LONGEST_NAME = 200  # Bytes; file systems allow 255.


def queue_upload(store: Store, files: Iterable[tuple[str, BinaryIO]], project: int | None, *, unfinished: bool) -> str:
    """Return the job. What is plainly unusable is refused now."""
    store.uploads.mkdir(parents=True, exist_ok=True)
    with store.door(), tempfile.TemporaryDirectory(prefix=ARRIVING, dir=store.database.folder) as temporary:
        if len(store.jobs.unfinished("curated")) >= MOST_WAITING:
            raise UnavailableError(f"{MOST_WAITING} exports are already waiting to be trained; send this one later.")
        staging, names = Path(temporary) / "files", []
        for number, (name, content) in enumerate(files):
            # The name tells the format and appears in messages. A second file of the same name goes one level down.
            ending = PureWindowsPath(name.replace("\0", "")).name.encode(errors="replace")[-_LONGEST_NAME:]
            plain = ending.decode(errors="ignore").lstrip(".") or "export"
            names.append(Path(str(number), plain) if (staging / plain).exists() else Path(plain))
            (staging / names[-1]).parent.mkdir(parents=True, exist_ok=True)
            with (staging / names[-1]).open("wb") as copy:
                shutil.copyfileobj(content, copy)
        if not names:
            raise InputError("There is no export in the request; send one in the form field 'file'.")
        check_export([staging / name for name in names], unfinished=unfinished)
        with store.database.transaction():
            folder = staging.rename(store.uploads / secrets.token_hex(8))
            return queue_export(
                store, [folder / name for name in names], project, unfinished=unfinished, upload=folder.name
            )


def queue_export(
    store: Store, paths: Iterable[Path], project: int | None, *, unfinished: bool, upload: str = ""
) -> str:
    payload = {
        "paths": [str(path.resolve()) for path in paths],
        "project": store.scopes.project(project),
        "unfinished": unfinished,
        "upload": upload,
    }
    return store.jobs.queue("curated", secrets.token_hex(8), payload)
