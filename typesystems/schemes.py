"""Every shipped scheme, by the name that users type."""

from typesystems import opinion

SCHEMES = {scheme.name: scheme for scheme in (opinion.SCHEME,)}
