"""Our own sentences, tokens and parse, shared by every recommender."""
