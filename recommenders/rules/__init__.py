"""Recommenders that work from lexicons and the parse."""
