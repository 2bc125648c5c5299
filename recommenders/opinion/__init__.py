"""Opinions with no training: expressions, targets with polarity, rhetorical modes, and arcs."""
