"""A project of the tests' own, seen through the remote API."""

import io
import zipfile
from dataclasses import dataclass

from cassis import load_cas_from_xmi, load_typesystem

from service.inception.client import InceptionClient, RemoteProject


@dataclass
class Workspace:
    client: InceptionClient
    project: RemoteProject
    user: str

    def upload(self, name, text):
        return self.client.upload_document(self.project.id, name, text.encode())

    def document(self, name):
        [found] = [document for document in self.client.documents(self.project.id) if document.name == name]
        return found

    def saved(self, document):
        """The user's annotations as INCEpTION stored them, as a CAS."""
        archive = zipfile.ZipFile(io.BytesIO(self.client.annotations(self.project.id, document.id, self.user)))
        [xmi] = [name for name in archive.namelist() if name.endswith(".xmi")]
        return load_cas_from_xmi(archive.open(xmi), load_typesystem(archive.open("TypeSystem.xml")))
