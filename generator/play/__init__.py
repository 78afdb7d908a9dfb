"""Rolling, dealing and exact odds. A procedure is interpreted once, in `graph`; the rest walk that graph."""
