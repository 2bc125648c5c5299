"""Made-up sentences with patterns that a learner can pick up, and no shipped recommender knows."""

import itertools
import random
import time

from tests.double import Layer, Project

SPAN, ARC, MOOD = "custom.Span", "custom.Relation", "custom.Mood"
GOODS = "copper wheat timber cotton cocoa nickel barley rubber silver coffee sugar zinc".split()
PORTS = "Oslo Lima Dakar Perth Genoa Busan Cork Izmir".split()
_IDS = itertools.count(1000)


def new_project(**settings):
    layers = [
        Layer(SPAN, {"label": "string", "direction": "string", "goes": SPAN}, stacking=True),
        Layer(ARC, joins=SPAN),
        Layer(MOOD, {"label": "array"}, anchoring="sentences", cross_sentence=False),
    ]
    return Project(layers, **{"project_id": next(_IDS)} | settings)


def shipments(project, count, *, seed=0, unread=0, goods_label="GOODS", **document):
    """`count` annotated sentences, then `unread` bare ones."""
    chance = random.Random(seed)
    rows = [
        (chance.choice(GOODS), chance.choice(["left", "reached"]), chance.choice(PORTS), f"{seed}{n}")
        for n in range(count + unread)
    ]
    lines = [f"On day {day} a load of {goods} {verb} {port}." for goods, verb, port, day in rows]
    text = project.add(" ".join(lines), **document)
    for (goods, verb, port, _), line, bounds in list(zip(rows, lines, text.sentences, strict=True))[:count]:
        load, place = (
            text.annotate(SPAN, (begin := bounds[0] + line.index(word), begin + len(word)), label=label)
            for word, label in ((goods, goods_label), (port, "PORT"))
        )
        place.direction = role = "from" if verb == "left" else "to"
        text.join(ARC, load, place, label=role)
        text.link(load, "goes", role, place)
        text.annotate(MOOD, bounds, label=["trade", verb])
    return text


def finished(service, response, seconds=600, pause=0.1):
    """The job that a train call answered with, once it has ended."""
    assert response.status_code == 202, response.text
    deadline = time.monotonic() + seconds
    while (job := service.client.get(f"/jobs/{response.json()['job']}").json())["state"] in ("queued", "running"):
        assert time.monotonic() < deadline, job
        time.sleep(pause)
    return job


def train(service, project, layer=SPAN, feature="label", *, path="learn", documents=None):
    job = finished(service, service.post(f"/{path}/train", project.train_request(layer, feature, documents)))
    assert job["state"] == "done", (job, service.log[-2000:])
    return job
