"""From a predict request to suggestions that INCEpTION can show."""
