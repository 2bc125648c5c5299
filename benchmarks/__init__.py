"""Measurements of speed and accuracy; each module is a command."""
