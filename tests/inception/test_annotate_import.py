import pytest
from cassis import load_cas_from_xmi, load_typesystem

from recommenders.catalog import Catalog
from service.batch.packing import pre_annotated, project_documents
from service.batch.progress import Progress
from service.batch.run import Order, annotate
from service.inception.project import ready_project
from tests.inception.workspace import Workspace
from typesystems.dkpro import SENTENCE, TOKEN
from typesystems.opinion import OPINION, SCHEME
from typesystems.schemes import SCHEMES

pytestmark = pytest.mark.inception

TEXT = (
    "📉 The Fed's staff said that core inflation rose sharply.\r\nU.S. oil exports can’t recover, as OPEC cut output."
)


def contents(cas, scheme):
    def described(annotation, layer):
        ends = [annotation[end].begin for end in ("Governor", "Dependent") if layer.joins]
        return layer.name, annotation.begin, annotation.end, *ends, *(annotation[f.name] or "" for f in layer.features)

    units = [(name, unit.begin, unit.end) for name in (SENTENCE, TOKEN) for unit in cas.select(name)]
    return units, sorted(described(each, layer) for layer in scheme.layers for each in cas.select(layer.name))


@pytest.mark.parametrize("scheme", SCHEMES.values(), ids=list(SCHEMES))
def test_what_annotate_wrote_is_imported_whole(scheme, new_project, editor, toolkit, tmp_path):
    def run(path, output, **options):
        with Progress() as progress:
            order = Order(paths=[tmp_path / path], output=tmp_path / output, scheme=scheme.name, **options)
            annotate(order, Catalog(toolkit), progress)

    (tmp_path / "S&P: news.csv").write_text(f'id,text\n7,"{TEXT}"\n', encoding="utf-8", newline="")
    run("S&P: news.csv", "bare", without=[wire.recommender for wire in scheme.wiring])
    run("S&P: news.csv", "out")
    run("S&P: news.csv", "out", sample=2)
    run("bare", "out")
    files = sorted((tmp_path / "out").glob("*.xmi"))
    assert len(files) == 3

    workspace = new_project(scheme)
    for file in files:
        written = load_cas_from_xmi(file, load_typesystem(tmp_path / "out/TypeSystem.xml"))
        document = workspace.client.upload_document(workspace.project.id, file.name, file.read_bytes(), format="xmi")
        editor.open(workspace.project, document)
        assert contents(workspace.saved(document), scheme) == contents(written, scheme)
        assert any(" -> " in text for text, _ in editor.annotations())
        assert editor.errors == []


def test_a_pre_annotated_project_leaves_the_opinions_as_suggestions(
    client, account, service_url, editor, toolkit, tmp_path
):
    (tmp_path / "news.txt").write_bytes(TEXT.encode())
    filled_by = pre_annotated(SCHEME)
    with Progress() as progress:
        documents = project_documents([tmp_path], SCHEME, Catalog(toolkit), progress, filled_by=filled_by)
        project = client.import_project(ready_project(SCHEME, service_url, toolkit.analyzer, documents, filled_by))
    try:
        editor.open(project, Workspace(client, project, account[1]).document("news.xmi"))
        filled = {("Fed", "ORG"), ("core inflation", "macro"), ("rose", "variation.up"), ("n’t", "negation")}
        assert set(editor.annotations()) >= filled
        assert ("core inflation", "negative") in editor.suggestions()
        assert {label for _, label in editor.suggestions()} <= set(OPINION.feature.labels)
        assert editor.errors == []
    finally:
        client.delete_project(project.id)
