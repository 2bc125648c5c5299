"""The annotation schemes, and what INCEpTION needs to know of them."""
