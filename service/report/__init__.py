"""The corpus report and the proposed lexicons, as files."""
