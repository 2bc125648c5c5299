"""A scheme as a UIMA type system."""

from cassis import TypeSystem

from typesystems.dkpro import ARC_SOURCE, ARC_TARGET, SENTENCE, TOKEN
from typesystems.scheme import Scheme


def type_system(scheme: Scheme) -> TypeSystem:
    """The scheme's layers, with the sentences and tokens that its documents carry."""
    types = TypeSystem()
    types.create_type(SENTENCE)
    types.create_type(TOKEN)
    for layer in scheme.layers:
        types.create_type(layer.name, description=layer.description)
    for layer in scheme.layers:
        for feature in layer.features:
            types.create_feature(layer.name, feature.name, "uima.cas.String", description=feature.description or None)
        if layer.joins:
            for end in (ARC_SOURCE, ARC_TARGET):
                types.create_feature(layer.name, end, layer.joins.name)
    return types
