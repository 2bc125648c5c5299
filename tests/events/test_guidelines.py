"""The examples in the guidelines are what the recommenders suggest."""

import re
from pathlib import Path

import pytest

from typesystems.events import MENTION, MENTION_ARC

GUIDELINES = (Path(__file__).parents[2] / "docs" / "events-scheme.md").read_text("utf-8")
EXAMPLES = re.findall(r"```text\n(.*?)\n```", GUIDELINES, re.DOTALL)
FURTHER = {feature.name: feature for feature in MENTION.features[1:]}


@pytest.mark.parametrize("example", EXAMPLES, ids=lambda example: re.sub(r"\|\w+|[\[\]]", "", example)[:40])
def test_example(reader, example):
    marked, *lines = map(str.strip, example.splitlines())
    assert reader.mentions(marked, MENTION.feature.labels) == marked
    values = {
        f"{name} = {found.label}"
        for name, feature in FURTHER.items()
        for found in reader.feature(marked, name)
        if found.label != feature.labels[0]
    }
    assert reader.arcs(marked) | values == set(lines)


def test_the_guidelines_name_every_label():
    features = (*MENTION.features, MENTION_ARC.feature)
    assert len(EXAMPLES) > 5
    assert [label for feature in features for label in feature.labels if f"`{label}`" not in GUIDELINES] == []
