"""Plain documents in, scored suggestions out."""
