"""Frozen data that every later stage shares. Each piece remembers its file and line."""
