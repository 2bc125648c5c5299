"""All that a job's result depends on besides the job."""

import hashlib
from functools import cache
from importlib.metadata import version
from pathlib import Path

import recommenders
from recommenders.lexicons.folder import scan
from recommenders.neural import hub
from recommenders.options import Options

_CODE = ("recommenders", "typesystems", "service/batch", "service/cas", "service/prediction")
_WITHOUT_EFFECT = ("cached_characters", "device", "label_map")


def fingerprint(options: Options) -> str:
    """Of the code, lexicons and models; equal on machines that are set up alike, wherever they keep their files."""
    digest = hashlib.sha256(_installation())
    for name in Options.model_fields:
        value = getattr(options, name)
        if name not in _WITHOUT_EFFECT and not name.endswith("_dir"):
            digest.update(
                ascii(hub.identity(value) if name.endswith(("_model", "encoder")) and value else value).encode()
            )
    for found in scan(options.user_lexicons):
        if not found.error:
            digest.update(ascii(found.path.relative_to(options.user_lexicons).as_posix()).encode())
            digest.update(found.path.read_bytes())
    return digest.hexdigest()


@cache
def _installation() -> bytes:
    root = Path(recommenders.__file__).parent.parent
    digest = hashlib.sha256(f"{version('spacy')} {version('onnxruntime')}".encode())
    for path in sorted(path for folder in _CODE for path in (root / folder).rglob("*")):
        if path.suffix in (".py", ".tsv"):
            digest.update(path.read_bytes())
    return digest.digest()
