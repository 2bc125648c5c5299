"""Find the spaCy pipeline, fetching it once if need be."""

import logging
import shutil
import subprocess
from importlib.util import find_spec
from pathlib import Path

from filelock import FileLock

from recommenders.errors import UnavailableError
from recommenders.options import Options

log = logging.getLogger(__name__)

_DEFAULT = "en_core_web_sm"
_CONDA_PACKAGE = f"spacy-model-{_DEFAULT}"


def locate_pipeline(options: Options) -> str | Path:
    """Return something that `spacy.load` takes."""
    if options.spacy_model != _DEFAULT or find_spec(_DEFAULT):
        return options.spacy_model
    folder = options.cache_dir / "spacy" / _DEFAULT
    folder.parent.mkdir(parents=True, exist_ok=True)
    with FileLock(folder.with_suffix(".lock")):
        if not folder.exists():
            staging = folder.with_suffix(".partial")
            log.info("Fetching the spaCy pipeline %s.", _DEFAULT)
            fetched = _from_hub(staging) or _from_conda(staging)
            if fetched is None:
                raise UnavailableError(
                    f"The spaCy pipeline {_DEFAULT} could not be fetched from huggingface.co or conda-forge; run "
                    f"`python -m spacy download {_DEFAULT}`, or set FINNOTATE_SPACY_MODEL to a folder that holds it."
                )
            fetched.rename(folder)
            shutil.rmtree(staging, ignore_errors=True)
    return folder


def _from_hub(staging: Path) -> Path | None:
    from huggingface_hub import snapshot_download

    try:
        snapshot_download(f"spacy/{_DEFAULT}", local_dir=staging, ignore_patterns=["*.whl"])
    except Exception as error:  # The hub client has no common base for its network, HTTP and offline errors.
        log.info("huggingface.co did not supply it (%s).", type(error).__name__)
        return None
    return staging


def _from_conda(staging: Path) -> Path | None:
    client = next(filter(None, map(shutil.which, ("micromamba", "mamba", "conda"))), None)
    if client is None:
        return None
    shutil.rmtree(staging, ignore_errors=True)
    command = [client, "create", "--yes", "--quiet", "--no-deps", "--prefix", str(staging)]
    result = subprocess.run(
        [*command, "--override-channels", "--channel", "conda-forge", f"{_CONDA_PACKAGE}=3.8"],
        capture_output=True,
        text=True,
        check=False,
    )
    if result.returncode:
        log.warning("%s could not install %s: %s", client, _CONDA_PACKAGE, result.stderr.strip())
        return None
    return next((config.parent for config in staging.rglob("config.cfg")), None)
