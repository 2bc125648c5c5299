"""UIMA CAS formats, to and from plain documents."""
