"""What every scheme's guide has in common.

Besides teaching, the guide keeps an annotation on every layer: INCEpTION's training fails on an empty layer, and tells
the annotator so after every click.
"""

from typesystems.scheme import Lesson, Scheme

# Fixed, since the service knows the guide by its name alone: it gets no suggestions and teaches no model.
GUIDE_NAME = "finnotate-guide.xmi"
# Sorts before the guide, so that a new user's first document is one with suggestions.
SAMPLE_NAME = "finnotate-example.xmi"

_CLICKS = (
    Lesson("This guide is read-only. In other documents, grey boxes are suggestions: point at one to read why."),
    Lesson("Click a suggestion to accept it, and double-click to reject it. New ones come after each annotation."),
    Lesson("If a document opens bare, press refresh: the button with two arrows, left of the cogwheel."),
    Lesson("To annotate by hand, choose a layer on the right and select words. For an arc, drag from box to box."),
)


def guide_lessons(scheme: Scheme) -> tuple[Lesson, ...]:
    return _CLICKS + scheme.lessons
