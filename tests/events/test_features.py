import pytest

UP, DOWN, CUT = "MOVEMENT_UP_GAIN", "MOVEMENT_DOWN_LOSS", "CAUSE_MOVEMENT_DOWN_LOSS"

# The sentence, the feature, its value, and the cue that the explanation names.
CASES = {
    "not": (f"Prices did not [rise|{UP}].", "polarity", "NEGATIVE", "not"),
    "refusal": (f"OPEC refused to [cut|{CUT}] output.", "polarity", "NEGATIVE", "refused"),
    "no sign": (f"There is no sign of a [drop|{DOWN}].", "polarity", "NEGATIVE", "no"),
    "called off": ("The government scrapped the [ban|PROHIBITING].", "polarity", "NEGATIVE", "scrapped"),
    "two negations": (f"Prices did not fail to [rise|{UP}].", "polarity", "POSITIVE", None),
    "another clause": (f"Demand did not grow, but prices [rose|{UP}].", "polarity", "POSITIVE", None),
    "the trigger's own no": ("Gold was [little changed|MOVEMENT_FLAT].", "polarity", "POSITIVE", None),
    "bad news that happened": (f"Prices [crashed|{DOWN}].", "polarity", "POSITIVE", None),
    "expected": (f"Stocks are expected to [fall|{DOWN}].", "modality", "OTHER", "expected"),
    "future": (f"Stocks will [fall|{DOWN}].", "modality", "OTHER", "will"),
    "condition": (f"Mines close if prices [fall|{DOWN}].", "modality", "OTHER", "if"),
    "feared": ("There are fears of a [glut|OVERSUPPLY].", "modality", "OTHER", "fears"),
    "a speculation cue": (f"Exports seem to be [rising|{UP}].", "modality", "OTHER", "seem to"),
    "a plan, two words up": (f"They discussed a planned easing of [cuts|{CUT}].", "modality", "OTHER", "planned"),
    "as expected": (f"Stocks [fell|{DOWN}], as expected.", "modality", "ASSERTED", None),
    "the fact behind a guess": ("Gas may climb because of a [shortage|SHORTAGE].", "modality", "ASSERTED", None),
    "the subject of a guess": ("The [sanctions|EMBARGO] could hurt exports.", "modality", "ASSERTED", None),
    "easing": (f"They discussed a planned easing of [cuts|{CUT}].", "intensity", "EASED", "easing"),
    "the subject eases": ("Supply [fears|NEGATIVE_SENTIMENT] faded.", "intensity", "EASED", "faded"),
    "a portion": (f"Corn gave up some of its [gains|{UP}].", "intensity", "EASED", "gave up"),
    "further": (f"Prices [fell|{DOWN}] further.", "intensity", "INTENSIFIED", "further"),
    "prolonged": (f"The [cuts|{CUT}] were extended.", "intensity", "INTENSIFIED", "extended"),
    "a large move is not intensified": (f"Prices [fell|{DOWN}] sharply.", "intensity", "NEUTRAL", None),
    "a cause is not eased": ("Prices eased on a [glut|OVERSUPPLY].", "intensity", "NEUTRAL", None),
    "a cue that the annotator marked": (f"Mills [fancy|MODALITY_CUE] a [cut|{CUT}].", "modality", "OTHER", "fancy"),
    "a label in lower case": ("Prices did not [rise|movement_up_gain].", "polarity", "NEGATIVE", "not"),
}


@pytest.mark.parametrize(("marked", "feature", "value", "cue"), CASES.values(), ids=list(CASES))
def test_features(reader, marked, feature, value, cue):
    [found] = reader.feature(marked, feature)
    assert found.label == value
    assert f"“{cue}”" in found.explanation if cue else found.explanation.startswith("No word")


@pytest.mark.parametrize("feature", ["polarity", "modality", "intensity"])
def test_only_existing_triggers_get_a_feature(reader, feature):
    marked = f"[Gold|COMMODITY] [may|MODALITY_CUE] [rise|{UP}] while [tin] and [zinc|other] fall."
    assert [found.bounds for found in reader.feature(marked, feature)] == [(9, 13)]
    assert reader.catalog.get("events", feature).find([reader.sentence("Gold may rise.")]) == [[]]
