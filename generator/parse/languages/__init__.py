"""Rules written in French, German or Spanish. Each phrasebook only says what a phrase is in English.

So there is one grammar, and a kit is read the same whatever its `language` says.
"""
