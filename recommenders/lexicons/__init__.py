"""Word lists: the shipped ones, those of users, and matching."""
