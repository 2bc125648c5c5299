"""Exports as INCEpTION writes them, from the documents of tests/double.py."""

import io
import json
import zipfile


def zipped(entries, path=None):
    """A ZIP of {name: bytes or text}: its bytes, or `path` with them written to it."""
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in entries.items():
            archive.writestr(name, content)
    if path is None:
        return buffer.getvalue()
    path.write_bytes(buffer.getvalue())
    return path


def document_zip(text, path=None, *, user=None):
    entries = {"TypeSystem.xml": text.project.train_types, f"{user or text.user}.xmi": text.sent()["xmi"]}
    return zipped(entries, path)


def curated_zip(texts, path=None):
    """The curated-documents export."""
    entries = {}
    for number, text in enumerate(texts):
        entries[f"curation/{text.name}/CURATION_USER.ser"] = b"\xac\xed"
        entries[f"curation/{text.name}/inception-document{number}.zip"] = document_zip(text, user="CURATION_USER")
    return zipped(entries, path)


def project_zip(path=None, *, curated=(), curating=(), finished=(), annotating=(), initial=(), records=(), form="xmi"):
    """The whole-project export. `finished` and `annotating` are annotators' copies; `form` is xmi, json or None."""
    entries, states, annotators, name = {}, {}, [], None
    for texts, folder, owner, state, own_state in (
        (initial, "annotation", "INITIAL_CAS", "NEW", None),
        (annotating, "annotation", None, "ANNOTATION_IN_PROGRESS", "IN_PROGRESS"),
        (finished, "annotation", None, "ANNOTATION_IN_PROGRESS", "FINISHED"),
        (curating, "curation", "CURATION_USER", "CURATION_IN_PROGRESS", None),
        (curated, "curation", "CURATION_USER", "CURATION_FINISHED", None),
    ):
        for text in texts:
            user, name, states[text.name] = owner or text.user, text.project.name, state
            entries[f"source/{text.name}"] = text.text
            entries[f"{folder}_ser/{text.name}/{user}.ser"] = b"\xac\xed"
            if form == "xmi":
                entries[f"{folder}/{text.name}/{user}.zip"] = document_zip(text, user=user)
            elif form == "json":
                entries[f"{folder}/{text.name}/{user}.json"] = text.cas.to_json()
            if own_state:
                annotators.append({"name": text.name, "user": user, "state": own_state})
    manifest = {
        "name": name,
        "source_documents": [{"name": document, "state": state} for document, state in states.items()],
        "annotation_documents": annotators,
        "learning_records": list(records),
    }
    return zipped(entries | {"exportedproject.json": json.dumps(manifest)}, path)


def record(text, action, layer, where, label, *, feature="label", target=None):
    """A learning record for `project_zip`. `where`, and an arc's `target`, are offsets or words of the text."""

    def units(place):
        bounds = (text.text.index(place), text.text.index(place) + len(place)) if isinstance(place, str) else place
        return [len(text.text[:offset].encode("utf-16-le")) // 2 for offset in bounds]

    offsets = dict(
        zip(("begin", "end", "begin2", "end2"), units(where) + (units(target) if target else [-1, -1]), strict=True)
    )
    about = {"document_name": text.name, "user": text.user, "layer_name": layer, "feature": feature}
    return {"action": action, "label": label, **about, **offsets}
