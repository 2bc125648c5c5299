"""A project's type system, and the tasks that its layers and features stand for."""

import io
import warnings
from functools import cached_property, lru_cache
from typing import Any

from cassis import load_typesystem
from lxml import etree

from recommenders.errors import InputError
from recommenders.task import Task
from service.cas import xml
from typesystems.dkpro import ARC_SOURCE, ARC_TARGET, NAMED_ENTITY

PREDICTED = "inception_internal_predicted"

_ANNOTATION = "uima.tcas.Annotation"
_HELPERS = ("_score", "_score_explanation", "_auto_accept", "_correction", "_correction_explanation")
_STRUCTURAL = {"sofa", "begin", "end", ARC_SOURCE, ARC_TARGET, PREDICTED}
_BUILT_IN = ("uima.", "de.tudarmstadt.", "org.dkpro.")
_WHERE = "choose another in INCEpTION under Settings > Recommenders"


class Schema:
    def __init__(self, types: Any) -> None:
        self.types = types  # cassis's TypeSystem.
        self._by_name = {each.name: each for each in types.get_types(built_in=True)}
        self._tasks: dict[str, dict[str, Task]] = {}

    def knows(self, name: str) -> bool:
        return name in self._by_name

    def has_feature(self, layer: str, feature: str) -> bool:
        return self._by_name[layer].get_feature(feature) is not None

    def range_of(self, layer: str, feature: str) -> str:
        return str(self._by_name[layer].get_feature(feature).rangeType.name)

    def link_type(self, layer: str, feature: str) -> str:
        return str(self._by_name[layer].get_feature(feature).elementType.name)

    def is_shared(self, layer: str, feature: str) -> bool:
        """Whether XMI holds this array as a structure of its own, rather than inside its owner."""
        return bool(self._by_name[layer].get_feature(feature).multipleReferencesAllowed)

    def family(self, layer: str) -> list[str]:
        """A type and those below it, whose annotations INCEpTION counts as the layer's."""
        return [each.name for each in self._by_name[layer].descendants] if layer in self._by_name else [layer]

    @cached_property
    def layers(self) -> list[str]:
        return [name for name in self._by_name if self.types.subsumes(_ANNOTATION, name)]

    @cached_property
    def own_layers(self) -> list[str]:
        """Names and the project's custom layers, without the linguistic ones that every type system lists."""
        return [name for name in self.layers if name == NAMED_ENTITY or not name.startswith(_BUILT_IN)]

    def is_relation(self, layer: str) -> bool:
        return self.has_feature(layer, ARC_SOURCE) and self.has_feature(layer, ARC_TARGET)

    def features(self, layer: str) -> list[str]:
        """Those that an annotator fills in."""
        names = [feature.name for feature in self._by_name[layer].all_features] if layer in self.layers else []
        helpers = {name + suffix for name in names for suffix in _HELPERS}
        return [name for name in names if name not in _STRUCTURAL | helpers]

    def tasks(self, layer: str) -> dict[str, Task]:
        """By feature, all that INCEpTION can take suggestions for."""
        if layer not in self._tasks:
            own = (self._by_name[layer].get_feature(name) for name in self.features(layer))
            self._tasks[layer] = {feature.name: task for feature in own if (task := self._task(layer, feature))}
        return self._tasks[layer]

    def task(self, layer: str, feature: str) -> Task:
        if layer not in self.layers:
            raise InputError(f"The type system has no layer {layer[:100]!r}; {_WHERE}.")
        tasks = self.tasks(layer)
        if feature not in tasks:
            usable = ", ".join(tasks) or "none"
            raise InputError(
                f"Layer {layer!r} has no feature {feature[:60]!r} that can be suggested (it has {usable}); {_WHERE}."
            )
        return tasks[feature]

    def _task(self, layer: str, feature: Any) -> Task | None:
        # By name, since in a loaded type system cassis leaves a stand-in without features here.
        element = self._by_name.get(feature.elementType.name) if feature.elementType else None
        if element is not None and element.get_feature("role") and element.get_feature("target"):
            targets = self._end_layers(element.get_feature("target").rangeType.name)
            return Task(layer, feature.name, "link", tuple(dict.fromkeys((layer, *targets))), multi_valued=True)
        multi_valued = feature.rangeType.name == "uima.cas.StringArray"
        is_string = self.types.subsumes("uima.cas.String", feature.rangeType.name)
        if not (is_string or multi_valued or feature.rangeType.name == "uima.cas.Boolean"):
            return None
        if not self.is_relation(layer):
            return Task(layer, feature.name, multi_valued=multi_valued)
        ends = (end for side in (ARC_SOURCE, ARC_TARGET) for end in self._end_layers(self.range_of(layer, side)))
        return Task(layer, feature.name, "relation", tuple(dict.fromkeys(ends)), multi_valued)

    def _end_layers(self, range_name: str) -> list[str]:
        if range_name != _ANNOTATION:
            return [range_name]
        return [name for name in self.own_layers if not self.is_relation(name)]


@lru_cache(maxsize=16)
def read_schema(type_system: bytes) -> Schema:
    """Cached, since every request of a project repeats the same type system."""
    root = xml.parse(type_system, "type system")
    try:
        if etree.QName(root).localname != "typeSystemDescription":
            raise ValueError(root.tag)
        with warnings.catch_warnings(action="ignore"):
            return Schema(load_typesystem(io.BytesIO(etree.tostring(root))))
    except Exception:  # cassis reports a malformed description by whatever error it runs into.
        raise InputError("The type system is no valid UIMA type system; send it as INCEpTION wrote it.") from None
