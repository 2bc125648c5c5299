import time

from recommenders.learning.encoder import Encoders
from service.calls import Call
from service.core import Core
from service.protocol import PredictRequest
from service.settings import Settings
from tests.learning.corpus import SPAN, new_project


def test_only_the_document_of_the_annotator_whose_fit_is_due_is_encoded(tmp_path, monkeypatch):
    encoded, askers = [], []
    monkeypatch.setattr(Encoders, "states", lambda _, __, sentences: encoded.extend(each.text for each in sentences))
    core, project = Core(Settings(data_dir=tmp_path)), new_project()
    monkeypatch.setattr(core.readiness, "wait", lambda *_: None)
    core.predictor.watchers.append(lambda asked: askers.append(asked.asker))
    for user in ("ann", "bob"):
        request = PredictRequest.model_validate(project.add(f"This is {user}'s.", user=user).predict_request(SPAN))
        core.predictor.predict(Call("learn", "predict"), request, incremental=True)
    assert encoded == []

    core.predictor.expect_model(core.tutor.knowledge(askers[0]).own, core.serving.shelf)
    deadline = time.monotonic() + 60
    while (core.pacer.backlog or not encoded) and time.monotonic() < deadline:
        time.sleep(0.02)
    assert encoded == ["This is ann's."]
