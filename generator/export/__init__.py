"""A kit's tables, written for other programs."""
