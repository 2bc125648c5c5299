"""INCEpTION's side of the protocol: what it sends, and what it does with a reply.

It reads and writes with cassis alone, so it also checks our own reader and reply writer.
"""

import itertools
import re
from dataclasses import dataclass, field

from cassis import Cas, TypeSystem, load_cas_from_xmi, load_typesystem

from typesystems.dkpro import CAS_METADATA, SENTENCE, TOKEN

PREDICTED = "inception_internal_predicted"
_CLOCK = itertools.count(1_800_000_000_000)
# As poor as INCEpTION's: "Fed's" is one token, "can’t" three, and a sentence ends after "U.S.".
_TOKEN = re.compile(r"\w+(?:['.-]\w+)*|\S")
_SENTENCE = re.compile(r"\S.*?(?:[.!?](?=\s+[^\sa-z]|\s*\Z)|(?<=\S)(?=\s*\Z))", re.DOTALL)
_RANGES = {"string": "uima.cas.String", "array": "uima.cas.StringArray", "boolean": "uima.cas.Boolean"}


@dataclass
class Layer:
    name: str
    features: dict = field(
        default_factory=lambda: {"label": "string"}
    )  # To a key of _RANGES, or a link's target layer.
    joins: str | None = None
    anchoring: str = "tokens"
    cross_sentence: bool = True
    stacking: bool = False
    tags: dict = field(default_factory=dict)  # By feature.


def layers_of(scheme):
    return [
        Layer(
            layer.name,
            {feature.name: "string" for feature in layer.features},
            layer.joins and layer.joins.name,
            layer.anchoring.lower(),
            stacking=layer.overlap == "ANY_OVERLAP",
            tags={feature.name: list(feature.labels) for feature in layer.features},
        )
        for layer in scheme.layers
    ]


@dataclass(frozen=True)
class Shown:
    """A suggestion on the annotator's screen, with offsets in code points."""

    layer: str
    feature: str
    begin: int
    end: int
    text: str
    label: str | None
    score: float | None
    explanation: str | None
    target: object = None  # Of an arc, whose source is at the offsets above.
    source: object = None


class Project:
    def __init__(self, layers, *, project_id=0, name="test", scores=True, stock=None):
        """`stock` is the XML of further types, such as the many that every real project has."""
        self._stock = stock
        self.layers = {layer.name: layer for layer in layers}
        self.id, self.name = project_id, name
        self.documents = []
        self.train_types = self._type_system(helpers=False, scores=False).to_xml()
        self.predict_types = self._type_system(helpers=True, scores=scores).to_xml()
        self.types = load_typesystem(self.train_types)
        self._reply_types = load_typesystem(self.predict_types)

    def add(self, text, *, name=None, user="annotator", sentences=None, tokens=None, opened=True, document_id=None):
        document_id = len(self.documents) if document_id is None else document_id
        document = Text(self, text, name or f"text-{document_id}.txt", document_id, user, sentences, tokens, opened)
        self.documents.append(document)
        return document

    def train_request(self, layer, feature, documents=None):
        """Like INCEpTION, it leaves out documents with nothing on the layer."""
        sent = [each.sent() for each in documents or self.documents if each.cas.select(layer)]
        return {"typeSystem": self.train_types, "documents": sent, "metadata": self.metadata(layer, feature)}

    def metadata(self, layer, feature):
        own = self.layers[layer]
        return {
            "layer": layer,
            "feature": feature,
            "projectId": self.id,
            "anchoringMode": own.anchoring,
            "crossSentence": own.cross_sentence,
        }

    def tagsets(self):
        # Never empty, which would mark a bulk run.
        return [{"description": None, "tags": [], "targets": []}] + [
            {"tags": [{"tag": tag} for tag in tags], "targets": [{"type": layer.name, "feature": feature}]}
            for layer in self.layers.values()
            for feature, tags in layer.tags.items()
        ]

    def _type_system(self, *, helpers, scores):
        types = load_typesystem(self._stock) if self._stock else TypeSystem()
        for name in (SENTENCE, TOKEN, CAS_METADATA, *self.layers):
            if not types.contains_type(name, match_exactly=True):
                types.create_type(name)
        for feature in ("projectName", "sourceDocumentName", "username"):
            types.create_feature(CAS_METADATA, feature, "uima.cas.String")
        types.create_feature(CAS_METADATA, "lastChangedOnDisk", "uima.cas.Long")
        for layer in self.layers.values():
            for side in ("Governor", "Dependent") if layer.joins else ():
                types.create_feature(layer.name, side, layer.joins)
            for feature, kind in layer.features.items():
                if kind in _RANGES:
                    types.create_feature(layer.name, feature, _RANGES[kind])
                else:
                    link = types.create_type(f"{layer.name}{feature.title()}Link", "uima.cas.TOP")
                    types.create_feature(link, "role", "uima.cas.String")
                    types.create_feature(link, "target", kind)
                    types.create_feature(layer.name, feature, "uima.cas.FSArray", elementType=link)
                if scores:
                    types.create_feature(layer.name, f"{feature}_score", "uima.cas.Double")
                    types.create_feature(layer.name, f"{feature}_score_explanation", "uima.cas.String")
            if helpers:
                types.create_feature(layer.name, PREDICTED, "uima.cas.Boolean")
        return types


class Text:
    """One user's copy of one document."""

    def __init__(self, project, text, name, document_id, user, sentences, tokens, opened):
        self.project, self.text, self.name, self.id, self.user = project, text, name, document_id, user
        self.sentences = [match.span() for match in _SENTENCE.finditer(text)] if sentences is None else sentences
        self.tokens = [match.span() for match in _TOKEN.finditer(text)] if tokens is None else tokens
        self.cas = Cas(project.types, sofa_string=text, sofa_mime="text")
        for layer, all_bounds in ((SENTENCE, self.sentences), (TOKEN, self.tokens)):
            self.cas.add_all(project.types.get_type(layer)(begin=begin, end=end) for begin, end in all_bounds)
        self._metadata = project.types.get_type(CAS_METADATA)(
            begin=0, end=0, projectName=project.name, sourceDocumentName=name, username=user
        )
        self.cas.add(self._metadata)
        self._changed()
        if not opened:
            self._metadata.lastChangedOnDisk = -2

    def annotate(self, layer, where, **features):
        """`where` is offsets, or words that stand in the text."""
        begin, end = (self.text.index(where), self.text.index(where) + len(where)) if isinstance(where, str) else where
        annotation = self.project.types.get_type(layer)(begin=begin, end=end)
        for feature, value in features.items():
            annotation[feature] = self._array("uima.cas.StringArray", value) if isinstance(value, list) else value
        self.cas.add(annotation)
        self._changed()
        return annotation

    def join(self, layer, source, target, **features):
        return self.annotate(layer, (target.begin, target.end), Governor=source, Dependent=target, **features)

    def link(self, host, feature, role, target):
        link = self.project.types.get_type(host.type.get_feature(feature).elementType.name)(role=role, target=target)
        host[feature] = self._array("uima.cas.FSArray", [*(host[feature].elements if host[feature] else ()), link])
        self._changed()

    def delete(self, annotation):
        self.cas.remove(annotation)
        self._changed()

    def sent(self):
        self._xmi = self._xmi or self.cas.to_xmi()
        return {"xmi": self._xmi, "documentId": self.id, "userId": self.user}

    def predict_request(self, layer, feature="label"):
        return {
            "typeSystem": self.project.predict_types,
            "document": self.sent(),
            "metadata": self.project.metadata(layer, feature),
            "tagsets": self.project.tagsets(),
        }

    def ask(self, service, recommender, layer, feature="label"):
        response = service.post(f"/{recommender}/predict", self.predict_request(layer, feature))
        assert response.status_code == 200, response.text
        return self.shown(response.json(), layer, feature)

    def shown(self, reply, layer, feature="label"):
        """What the annotator sees of a reply, after INCEpTION has shrunk, hidden and dropped."""
        assert list(reply) == ["document"]
        cas = load_cas_from_xmi(reply["document"], typesystem=self.project._reply_types)
        assert (cas.sofa_string or "") == self.text
        own, best = self.project.layers[layer], {}
        for predicted in cas.select(layer):
            for each in self._read(own, feature, predicted) if predicted[PREDICTED] else ():
                key = each.begin, each.end, each.label, id(each.target)
                if key not in best or (each.score or 0) > (best[key].score or 0):
                    best[key] = each
        return sorted(best.values(), key=lambda each: (each.begin, each.end, each.target.begin if each.target else 0))

    def accept(self, shown):
        layer = self.project.layers[shown.layer]
        if shown.label is not None and layer.tags.get(shown.feature):
            assert shown.label in layer.tags[shown.feature], "A closed tagset refuses the label."
        if shown.target and not layer.joins:
            return self.link(shown.source, shown.feature, shown.label, shown.target)
        if shown.target:
            return self.join(layer.name, shown.source, shown.target, **{shown.feature: shown.label})
        if not layer.cross_sentence:
            assert any(begin <= shown.begin and shown.end <= end for begin, end in self.sentences), "The click fails."
        here = self._at(layer.name, shown)
        filled = next((each for each in here if each[shown.feature] is None), None)
        is_array = layer.features[shown.feature] == "array"
        if filled is None and (not here or (layer.stacking and not is_array)):
            filled = self.annotate(layer.name, (shown.begin, shown.end))
        filled = filled or here[0]
        values = [*_values(filled[shown.feature]), shown.label]
        filled[shown.feature] = self._array("uima.cas.StringArray", values) if is_array else shown.label
        self._changed()
        return filled

    def _read(self, layer, feature, predicted):
        def shown(begin, end, label, **ends):
            score, why = (getattr(predicted, f"{feature}_{suffix}", None) for suffix in ("score", "score_explanation"))
            return Shown(layer.name, feature, begin, end, self.text[begin:end], label, score, why, **ends)

        value, is_array = predicted[feature], layer.features[feature] == "array"
        if layer.joins or layer.features[feature] not in _RANGES:
            link = None if layer.joins else value.elements[0]
            copies = (predicted, link.target) if link else (predicted.Governor, predicted.Dependent)
            source, target = (next(iter(self._at(copy.type.name, copy)), None) for copy in copies)
            for label in [link.role] if link else _values(value) or [None]:
                if source and target and not self._joined(layer, feature, source, target, label):
                    yield shown(source.begin, source.end, label, source=source, target=target)
        elif bounds := self._shrunk(layer, predicted.begin, predicted.end):
            for label in _values(value) or ([] if is_array else [None]):
                if not self._hidden(layer, feature, bounds, label):
                    yield shown(*bounds, label)

    def _joined(self, layer, feature, source, target, label):
        return layer.joins and any(
            arc.Governor is source and arc.Dependent is target and (arc[feature] == label or not layer.stacking)
            for arc in self.cas.select(layer.name)
            if arc[feature] is not None
        )

    def _shrunk(self, layer, begin, end):
        if layer.anchoring == "characters":
            text = self.text[begin:end]
            return end - len(text.lstrip()), begin + len(text.rstrip())
        units = self.sentences if layer.anchoring == "sentences" else self.tokens
        inside = [unit for unit in units if begin <= unit[0] and unit[1] <= end]
        if not inside or (layer.anchoring == "singleToken" and len(inside) > 1):
            return None
        return inside[0][0], inside[-1][1]

    def _hidden(self, layer, feature, bounds, label):
        touching = [each for each in self.cas.select(layer.name) if each.begin < bounds[1] and bounds[0] < each.end]
        same = [each for each in touching if (each.begin, each.end) == bounds]
        if any(label in _values(each[feature]) for each in same):
            return True
        fills = any(each[feature] is None or layer.features[feature] == "array" for each in same)
        return bool(touching) and not layer.stacking and not fills

    def _at(self, layer, place):
        return [each for each in self.cas.select(layer) if (each.begin, each.end) == (place.begin, place.end)]

    def _array(self, name, elements):
        return self.project.types.get_type(name)(elements=elements)

    def _changed(self):
        self._metadata.lastChangedOnDisk = next(_CLOCK)
        self._xmi = None


def _values(value):
    return [] if value is None else list(getattr(value, "elements", [value]) or ())


def pairs(shown):
    return [(each.text, each.label) for each in shown]
