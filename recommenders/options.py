"""The settings that recommenders read; each is also a `FINNOTATE_*` variable."""

from pathlib import Path
from typing import Literal

from platformdirs import user_cache_path, user_data_path
from pydantic import Field
from pydantic_settings import BaseSettings, SettingsConfigDict

DEFAULT_NER_MODEL = "dslim/bert-base-NER"
DEFAULT_ENCODER, LARGER_ENCODER = "intfloat/e5-small-v2", "intfloat/e5-base-v2"


class Options(BaseSettings):
    model_config = SettingsConfigDict(env_prefix="FINNOTATE_", env_ignore_empty=True, frozen=True)

    data_dir: Path = user_data_path("finnotate")
    cache_dir: Path = user_cache_path("finnotate")
    lexicon_dir: Path | None = None
    spacy_model: str = "en_core_web_sm"
    ner_model: str = DEFAULT_NER_MODEL
    encoder: str = DEFAULT_ENCODER
    curated_encoder: str | None = None  # By default, chosen by the size of the corpus and the hardware.
    device: Literal["auto", "cpu", "cuda"] = "auto"
    training_minutes: float = Field(default=10, gt=0)
    label_map: dict[str, str] = {}  # From our labels to a project's own.
    cached_characters: int = Field(default=2_000_000, ge=100_000)

    @property
    def user_lexicons(self) -> Path:
        return self.lexicon_dir or self.data_dir / "lexicons"
