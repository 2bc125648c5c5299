"""Projects for INCEpTION, and its remote API."""
