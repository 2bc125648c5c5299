"""A model version on disk: JSON and safetensors, with checksums. A folder counts only once the index names it."""

from pathlib import Path

from pydantic import BaseModel
from safetensors.torch import load_file, save_file

from recommenders.learning.head import Head
from recommenders.learning.model import Blueprint
from recommenders.neural.checksums import seal, verify
from service.learning.database import FORMAT


class Manifest(BaseModel):
    format: int = FORMAT
    blueprint: Blueprint
    prior: str  # The recommender whose suggestions are its evidence.
    encoder: str  # The pretrained one that it reads, unless the index names a fine-tuned one.
    seen: frozenset[int]
    doubted: frozenset[str] = frozenset()  # Phrases that the annotator has passed over more often than labelled.


def write_version(folder: Path, manifest: Manifest, head: Head, probe: Head | None) -> None:
    folder.mkdir(parents=True)
    (folder / "model.json").write_text(manifest.model_dump_json(), encoding="utf-8")
    for name, module in (("head", head), ("probe", probe)):
        if module is not None:
            save_file(module.state_dict(), folder / f"{name}.safetensors")
    seal(folder)


def read_version(folder: Path, *, probe: bool = False) -> tuple[Manifest, Head]:
    verify(folder)
    manifest = Manifest.model_validate_json((folder / "model.json").read_bytes())
    head = manifest.blueprint.new_head().eval()
    earlier = folder / "probe.safetensors"
    head.load_state_dict(load_file(earlier if probe and earlier.exists() else folder / "head.safetensors"))
    return manifest, head
