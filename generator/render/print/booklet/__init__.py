"""Prints the rules as a book.

The text is cut into passages of a few pages (`passages`). WeasyPrint sets each as a galley, one endless column, on any
core and only if it has changed (`typesetting`). The galleys' lines are then packed into columns (`packing`), and drawn
with their page numbers (`drawing`), once for each binding (`binding`).
"""
