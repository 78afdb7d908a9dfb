"""Settles a kit's settings once, so that `check` sees what `build` will and no aid invents a default."""
