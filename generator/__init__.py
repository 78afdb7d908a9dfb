"""Rollpress: printable play aids and a web SRD from Markdown rules."""

__version__ = "0.1.0"
