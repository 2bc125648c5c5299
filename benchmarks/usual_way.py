"""What a recommender does when it is written the usual way, as the baseline of every speed ratio."""

import json
import time
from collections.abc import Callable
from typing import Any

from cassis import load_cas_from_xmi, load_typesystem

from recommenders.neural import hub
from typesystems.dkpro import SENTENCE


def timed(action: Callable[..., object], *arguments: Any) -> float:
    start = time.perf_counter()
    action(*arguments)
    return time.perf_counter() - start


def cassis_round_trip(body: bytes, tag: Callable[[str], object] | None = None) -> str:
    """Load the type system and the XMI, tag sentence by sentence if asked to, and write all back."""
    request = json.loads(body)
    cas = load_cas_from_xmi(request["document"]["xmi"], typesystem=load_typesystem(request["typeSystem"]))
    for sentence in cas.select(SENTENCE) if tag else ():
        assert tag
        tag(sentence.get_covered_text())
    return json.dumps({"document": cas.to_xmi()})


def ner_pipeline(model: str) -> Callable[[str], object]:
    """The transformers pipeline in full precision, loaded and warmed up."""
    from transformers import pipeline

    tag = pipeline("token-classification", str(hub.fetch(model)), aggregation_strategy="simple", device="cpu")
    tag("Acme rose in Paris.")
    return tag
