"""Times Rollpress beside its peers. Run it with `python -m benchmark`; docs/speed.md has the method."""
