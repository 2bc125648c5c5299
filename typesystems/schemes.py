"""Every shipped scheme, by the name that users type."""

from typesystems import events, opinion

SCHEMES = {scheme.name: scheme for scheme in (opinion.SCHEME, events.SCHEME)}
