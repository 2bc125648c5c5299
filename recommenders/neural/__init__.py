"""Transformer models on the fast path."""
