"""The minimal XMI of a predict reply: the text and the suggestions, since INCEpTION reads nothing else."""

from collections.abc import Sequence
from functools import cache
from xml.sax.saxutils import escape

from recommenders.document import ArcSuggestion, Span, Suggestion
from recommenders.task import Task
from service.cas import xml
from service.cas.offsets import Offsets
from service.cas.schema import PREDICTED, Schema
from typesystems.dkpro import ARC_SOURCE, ARC_TARGET


def write_reply(text: str, suggestions: Sequence[Suggestion | ArcSuggestion], task: Task, schema: Schema) -> str:
    reply = _Reply(text, task, schema)
    for suggestion in suggestions:
        if isinstance(suggestion, Suggestion):
            reply.add_suggestion(suggestion, suggestion)
        else:
            # INCEpTION drops an arc if the copy of an end happens to get the id of its original. Fresh copies cannot
            # both have it, and the duplicate shows once.
            reply.add_arc(suggestion)
            reply.add_arc(suggestion)
    return reply.finish()


class _Reply:
    def __init__(self, text: str, task: Task, schema: Schema) -> None:
        self._text = text
        self._task = task
        self._schema = schema
        self._offsets = Offsets(text)
        self._prefixes = {xml.namespace("uima.cas.Sofa")[0]: "cas"}
        self._tags: dict[str, str] = {}
        self._elements: list[str] = []
        self._members: list[str] = []
        self._quoted = cache(lambda value: xml.attribute(xml.safe(value)))  # Labels and explanations repeat.
        self._has_score = schema.has_feature(task.layer, f"{task.feature}_score")
        self._has_explanation = schema.has_feature(task.layer, f"{task.feature}_score_explanation")
        self._flag = f' {PREDICTED}="true"' if schema.has_feature(task.layer, PREDICTED) else ""

    def add_arc(self, arc: ArcSuggestion) -> None:
        task = self._task
        target = self._add_annotation(arc.target.layer, arc.target)
        if task.kind == "relation":
            source = self._add_annotation(arc.source.layer, arc.source)
            self.add_suggestion(arc, arc.target, f' {ARC_SOURCE}="{source}" {ARC_TARGET}="{target}"')
            return
        role = f" role={xml.attribute(arc.label)}" if arc.label is not None else ""
        link = self._add(self._schema.link_type(task.layer, task.feature), f'{role} target="{target}"')
        if self._schema.is_shared(task.layer, task.feature):
            link = self._add("uima.cas.FSArray", f' elements="{link}"')
        self._add_annotation(task.layer, arc.source, f' {task.feature}="{link}"{self._helpers(arc)}')

    def add_suggestion(self, suggestion: Suggestion | ArcSuggestion, place: Span | Suggestion, ends: str = "") -> None:
        task, label, value, content = self._task, suggestion.label, "", ""
        if label is not None and not task.multi_valued:
            value = f" {task.feature}={self._quoted(label)}"
        elif label is not None and self._schema.is_shared(task.layer, task.feature):
            array = self._add("uima.cas.StringArray", "", f"<elements>{escape(label)}</elements>")
            value = f' {task.feature}="{array}"'
        elif label is not None:
            content = f"<{task.feature}>{escape(label)}</{task.feature}>"
        self._add_annotation(task.layer, place, f"{ends}{value}{self._helpers(suggestion)}", content)

    def finish(self) -> str:
        namespaces = "".join(f" xmlns:{prefix}={xml.attribute(uri)}" for uri, prefix in self._prefixes.items())
        return (
            f'<?xml version="1.0" encoding="UTF-8"?><xmi:XMI xmlns:xmi="http://www.omg.org/XMI"{namespaces}'
            f' xmi:version="2.0"><cas:NULL xmi:id="0"/>{"".join(self._elements)}'
            '<cas:Sofa xmi:id="1" sofaNum="1" sofaID="_InitialView" mimeType="text"'
            f" sofaString={xml.attribute(self._text)}/>"
            f'<cas:View sofa="1" members="{" ".join(self._members)}"/></xmi:XMI>'
        )

    def _helpers(self, suggestion: Suggestion | ArcSuggestion) -> str:
        feature, helpers = self._task.feature, self._flag
        if self._has_score:
            helpers += f' {feature}_score="{suggestion.score:.4f}"'
        if self._has_explanation:
            helpers += f" {feature}_score_explanation={self._quoted(suggestion.explanation)}"
        return helpers

    def _add_annotation(self, layer: str, place: Span | Suggestion, features: str = "", content: str = "") -> str:
        begin, end = self._offsets.to_units(place.begin), self._offsets.to_units(place.end)
        self._members.append(self._add(layer, f' sofa="1" begin="{begin}" end="{end}"{features}', content))
        return self._members[-1]

    def _add(self, type_name: str, features: str, content: str = "") -> str:
        if type_name not in self._tags:
            uri, name = xml.namespace(type_name)
            self._tags[type_name] = f"{self._prefixes.setdefault(uri, f'type{len(self._prefixes)}')}:{name}"
        tag = self._tags[type_name]
        id_ = str(len(self._elements) + 2)  # After NULL and the Sofa.
        self._elements.append(f'<{tag} xmi:id="{id_}"{features}' + (f">{content}</{tag}>" if content else "/>"))
        return id_
