"""A live preview: watches the source, rebuilds it, and serves the output on loopback."""
