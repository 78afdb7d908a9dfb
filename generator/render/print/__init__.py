"""The printable aids."""
