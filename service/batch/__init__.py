"""Annotation outside INCEpTION: input files become texts, then jobs, then marks, then output files."""
