"""Exports of INCEpTION and brat, read into plain documents."""
