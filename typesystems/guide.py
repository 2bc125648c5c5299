"""The read-only guide of a project."""

# Fixed, since the service knows the guide by its name alone: it gets no suggestions and teaches no model.
GUIDE_NAME = "finnotate-guide.xmi"
# Sorts before the guide, so that a new user's first document is one with suggestions.
SAMPLE_NAME = "finnotate-example.xmi"
