"""Live and curated learning, measured through HTTP."""
