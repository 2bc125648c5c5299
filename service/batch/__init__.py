"""Annotation outside INCEpTION: files, texts, jobs, marks, files."""
