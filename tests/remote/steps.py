"""What people and INCEpTION do, for the tests beside this file."""

from tests.learning.corpus import SPAN


def notify(service, project, topic="DOCUMENT_STATE", **changes):
    event = {"projectId": project.id, "projectName": project.name, "documentId": 0, "documentName": "text-0.txt"}
    event |= {"documentState": "CURATION-COMPLETE", "documentPreviousState": "CURATION-IN-PROGRESS", "timestamp": 1}
    return service.client.post("/hooks/inception", json=event | changes, headers={"X-AERO-Notification": topic})


def curated(hosted, project, word, state="CURATION-COMPLETE", **settings):
    text = hosted.add(project.add(f"Stocks of {word} rose.", **settings))
    text.annotate(SPAN, word, label="GOODS")
    hosted.curate(text, state)
    return text


def introduce(service, project):
    """A bulk run's call makes the project known, and starts nothing in the background."""
    request = project.add("Hello.").predict_request(SPAN) | {"tagsets": []}
    assert service.post("/learn/predict", request).status_code == 200


def warnings(service):
    return " ".join(service.client.get("/health").json()["warnings"])
