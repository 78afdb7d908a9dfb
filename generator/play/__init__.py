"""Rolling, dealing and exact odds. `compiler` turns the rules into one graph, and the rest follow that graph."""
