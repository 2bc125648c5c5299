"""Turn a model's name into a folder."""

from pathlib import Path

from recommenders.errors import UnavailableError

# Another hub model is pinned by writing `name@revision`.
_PINNED = {
    "dslim/bert-base-NER": "d1a3e8f13f8c3566299d95fcfc9a8d2382a9affc",
    "intfloat/e5-base-v2": "f52bf8ec8c7124536f0efb74aca902b2995e5bcd",
    "intfloat/e5-small-v2": "ffb93f3bd4047442299a41ebb6fa998a38507c52",
}
_DEFINING_FILES = ["*.safetensors", "*.bin", "config.json", "tokenizer*", "vocab*"]
_SMALL_FILES = ["*.json", "*.txt", "*.model"]


def identity(model: str) -> str:
    """Changes when the model does, and needs no network."""
    folder = Path(model).expanduser()
    if folder.is_dir():
        parts = (file for pattern in _DEFINING_FILES for file in folder.glob(pattern))
        files = sorted((file.name, file.stat().st_size, file.stat().st_mtime_ns) for file in parts)
        return f"{folder.resolve()}@{files}"
    return f"{model}@{_PINNED[model]}" if model in _PINNED else model


def fetch(model: str) -> Path:
    """The folder that the user named, or the hub's copy, downloaded once."""
    folder = Path(model).expanduser()
    if folder.is_dir():
        return folder
    from huggingface_hub import snapshot_download

    name, _, revision = identity(model).partition("@")
    try:
        # Repositories often hold the same weights in several formats, and one is enough.
        for weights in ("*.safetensors", "pytorch_model*.bin"):
            folder = Path(
                snapshot_download(
                    name, revision=revision or None, allow_patterns=[*_SMALL_FILES, weights], ignore_patterns=["*/*"]
                )
            )
            if any(folder.glob(weights)):
                break
    except Exception as error:  # The hub client has no common base for its network, HTTP and offline errors.
        raise UnavailableError(
            f"The model {model!r} is no folder, and could not be downloaded from huggingface.co "
            f"({type(error).__name__}); check the name and the network, or name a folder that holds it."
        ) from error
    return folder
