"""The words that speak of rolling, in the languages that referees write in."""

import re

_ROLL = (
    r"\broll|\bthrow|würf|\bwirf|\bwurf|брос|\bки(?:нь|дай)|\blan[czç](?:e[rz]?|a[rd]?)\b|\btir(?:a[rd]?|ate|e[rz]|ada)\b"
    r"|\bjet(?:ez|te)\b|\brol(?:e um|e \d|ar\b|agem)|\brzu[cćt]|\bgooi|\bslå\b|\bheitä"
)
_OR = r"(?:or|oder|ou|o|или|lub|eller)"
_CHOOSE = r"(?:choose|pick|select|invent|wähl|choisi|eli[gj]|esco[gjl]|scegli|выб[еи]р|wybierz|välj)"
_ON_A_TABLE = r"(?:auf|sur|dans|en|sulla|nella|na|по|w) (?:\w+ ){0,2}(?:tab[el]|tabla|табли)"
_ADD = r"add(?:s|ed|ing|ier\w+)?|subtra\w+|modifi\w+|adjust\w*|bonus|penalty|malus|ajout\w+|suma\w*|aggiung\w+"
_CHANGE = rf"\b(?:{_ADD}|(?:приба|доба)в\w+|модифи\w+)\b"
_A_ROLL = rf"(?:{_ROLL}|\b(?:result|total|[0-9]?[dwк][0-9%]))"

ROLL_VERB = re.compile(_ROLL, re.I)
INVITES = re.compile(
    rf"\broll (?:once |twice )?on\b|\b{_CHOOSE}\w*,? {_OR} (?:{_ROLL})|(?:{_ROLL})\w*,? {_OR} {_CHOOSE}"
    rf"|(?:{_ROLL})\w* {_ON_A_TABLE}"
    r"|^dice: ?\S* ?[^\d\s]",  # An Obsidian roller that points at a table.
    re.I,
)
INVITES_BELOW = re.compile(
    r"\broll (?:\w+ )?on (?:the (?:following|(?:table|list|chart)s? below)|this (?:table|list))", re.I
)
MODIFIES = re.compile(
    rf"{_A_ROLL}[^.]{{0,80}}?(?:{_CHANGE}|\b(?:plus|minus|DMs?)\b|\+ ?[^\W\d])"
    rf"|(?:{_CHANGE}|\bappl(?:y|ies)\b|\bmodify|[+−] ?\d)[^.]{{0,80}}?{_A_ROLL}",
    re.I,
)
