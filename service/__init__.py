"""The edges: HTTP, CAS formats and the command line."""
