from tests.double import Project, layers_of
from typesystems.events import MENTION, MENTION_ARC, SCHEME


def test_a_trigger_its_features_and_an_arc_over_http(service):
    text = Project(layers_of(SCHEME), project_id=7013).add("📉 Smelters will not cut output further.")
    assert text.ask(service, "events", MENTION.name, "polarity") == []
    for shown in text.ask(service, "events", MENTION.name):
        if shown.text in ("cut", "output"):
            text.accept(shown)
    for feature in MENTION.features[1:]:
        [shown] = text.ask(service, "events", MENTION.name, feature.name)
        text.accept(shown)
        assert text.ask(service, "events", MENTION.name, feature.name) == []

    assert [[mention[feature.name] for feature in MENTION.features] for mention in text.cas.select(MENTION.name)] == [
        ["CAUSE_MOVEMENT_DOWN_LOSS", "NEGATIVE", "OTHER", "INTENSIFIED"],
        ["FINANCIAL_ATTRIBUTE", None, None, None],
    ]
    [arc] = text.ask(service, "event-arcs", MENTION_ARC.name)
    assert (arc.text, arc.label, arc.target.get_covered_text()) == ("cut", "ATTRIBUTE", "output")
