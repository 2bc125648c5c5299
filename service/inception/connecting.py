"""Give an INCEpTION a ready project, or check and repair the one that it has."""

import json
import re
import tempfile
import time
import zipfile
from collections.abc import Iterator, Sequence
from contextlib import suppress
from pathlib import Path

import httpx

from recommenders.errors import InputError, UnavailableError
from recommenders.toolkit import Toolkit
from service.inception.account import NO_ADDRESS
from service.inception.client import CURATED, FINISHED, IN_CURATION, InceptionClient, NoApiError, RemoteProject
from service.inception.installation import HOOK_PATH
from service.inception.project import guide_xmi, ready_project
from typesystems.guide import GUIDE_NAME
from typesystems.project import SPACER, spacer_zip
from typesystems.scheme import Scheme

_PAUSE_SECONDS = 2
_FEW_DOCUMENTS = 1_000  # Below this id, documents and their annotations may still be numbered in step.


def wait_for_inception(client: InceptionClient, deadline: float) -> list[RemoteProject]:
    while True:
        try:
            return client.projects()
        except (UnavailableError, NoApiError):
            if time.monotonic() >= deadline:
                raise
            time.sleep(_PAUSE_SECONDS)


def check_service(service_url: str, deadline: float) -> str:
    """Raises if the service refuses the URL. No answer is no fault, since only INCEpTION may know the host's name."""
    while True:
        try:
            response = httpx.get(service_url + HOOK_PATH, verify=httpx.create_ssl_context(), trust_env=False)
            break
        except httpx.TransportError:
            if time.monotonic() >= deadline:
                return "Not checked: the service does not answer at its URL from here. Start it, if it is not running."
            time.sleep(_PAUSE_SECONDS)
    if response.status_code in (httpx.codes.UNAUTHORIZED, httpx.codes.FORBIDDEN):
        raise InputError("The service refuses that URL; run this with the service's FINNOTATE_TOKEN or data folder.")
    try:
        address = response.json()["inception"]
    except (ValueError, KeyError, TypeError):
        raise InputError("What answers at the service URL is not finnotate; correct --service-url.") from None
    return f"The service answers, and fetches from {address}." if address else f"The service answers. {NO_ADDRESS}"


def connect(
    client: InceptionClient, projects: Sequence[RemoteProject], scheme: Scheme, service_url: str, toolkit: Toolkit
) -> Iterator[str]:
    """Tells what it does. `projects` are those that INCEpTION has now."""
    for project in projects:
        if project.slug == f"finnotate-{SPACER}":
            client.delete_project(project.id)
            yield "Deleted a spacer project that was left over."
    own = [each for each in projects if re.fullmatch(rf"finnotate-{scheme.name}-[0-9a-f]{{6}}(-\d+)?", each.slug)]
    if not own:
        archive = ready_project(scheme, service_url, toolkit.analyzer)
        if _is_fresh(client, projects):
            client.delete_project(client.import_project(spacer_zip()).id)
            yield "Imported and deleted the spacer project, since this INCEpTION is fresh."
        own = [client.import_project(archive)]
        yield f"Imported {own[0].title!r}."
    miswired = []
    for project in own:
        yield from _repair_guide(client, project, scheme, toolkit)
        if wrong := _miswired(client, project, scheme, service_url):
            miswired.append(f"{', '.join(wrong)} in {project.slug}")
        else:
            yield f"Project {project.id}, {project.slug}, is wired to the service."
    if miswired:
        raise InputError(
            f"Some recommenders have another address or token than the service ({'; '.join(miswired)}); correct "
            "their URLs in INCEpTION under Settings > Recommenders, or correct --service-url."
        )


def _is_fresh(client: InceptionClient, projects: Sequence[RemoteProject]) -> bool:
    for project in projects:
        with suppress(InputError):  # One that the user may not read.
            if any(document.id >= _FEW_DOCUMENTS for document in client.documents(project.id)):
                return False
    return True


def _repair_guide(client: InceptionClient, project: RemoteProject, scheme: Scheme, toolkit: Toolkit) -> Iterator[str]:
    """Train calls leave out a guide that an annotator has finished, and then fail on every empty layer."""
    guide = next((each for each in client.documents(project.id) if each.name == GUIDE_NAME), None)
    # The API takes no upload in the state of curation, so that follows below.
    guide = guide or client.upload_document(project.id, GUIDE_NAME, guide_xmi(scheme, toolkit.analyzer), format="xmi")
    finishers = [work.user for work in client.work(project.id, guide.id) if work.state == FINISHED]
    for user in finishers:
        client.set_state(project.id, guide.id, user, "NEW")
    if finishers or guide.state not in (IN_CURATION, CURATED):
        client.upload_curation(project.id, guide.id, client.source(project.id, guide.id), IN_CURATION)
        yield f"Repaired the guide of {project.slug}."


def _miswired(client: InceptionClient, project: RemoteProject, scheme: Scheme, service_url: str) -> list[str]:
    """Only an export shows the recommenders. Those that a manager has added, removed or turned off are left alone."""
    with tempfile.TemporaryDirectory() as folder:
        client.export(project.id, file := Path(folder, "export.zip"), format=None)
        with zipfile.ZipFile(file) as archive:
            recommenders = json.loads(archive.read("exportedproject.json")).get("recommenders") or ()
    shipped = {wiring.name for wiring in scheme.wiring}
    return [
        each["name"]
        for each in recommenders
        if each["name"] in shipped
        and each["enabled"]
        and not (json.loads(each["traits"] or "{}").get("remoteUrl") or "").startswith(f"{service_url}/")
    ]
