"""Proofreading: reads a source and gathers everything that is wrong with it, in one pass."""
