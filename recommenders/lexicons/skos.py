"""The English labels of a SKOS thesaurus."""

from pathlib import Path

from recommenders.errors import InputError
from recommenders.tables import open_text

# JSON-LD and N3 are left out because their parsers may follow addresses in the file.
FORMATS = {".ttl": "turtle", ".nt": "nt", ".rdf": "xml", ".xml": "xml", ".owl": "xml", ".skos": "xml"}


def english_labels(path: Path) -> list[str]:
    """Preferred and alternative labels of concepts, in English or with no language given."""
    from rdflib import RDF, SKOS, Graph, Literal

    with open_text(path) as file:
        text = "\n".join(line.rstrip("\r\n") for line in file)
    syntax = FORMATS[path.suffix.lower()]
    graph = Graph(store="SimpleMemory")
    try:
        graph.parse(data=text, format=syntax)
    except Exception as error:  # rdflib's parsers have no common base for their errors.
        cause = " ".join(str(error).split())[:160]
        raise InputError(f"{path.name} is not valid RDF in {syntax} syntax ({cause}); export it again.") from error
    containers = {node for kind in (SKOS.ConceptScheme, SKOS.Collection) for node in graph.subjects(RDF.type, kind)}
    labels = {
        " ".join(label.split())
        for predicate in (SKOS.prefLabel, SKOS.altLabel)
        for concept, label in graph.subject_objects(predicate)
        if isinstance(label, Literal)
        and (label.language or "en").lower().partition("-")[0] == "en"
        and concept not in containers
    } - {""}
    if not labels:
        raise InputError(f"{path.name} has no English skos:prefLabel or skos:altLabel; export its English labels.")
    return sorted(labels)
