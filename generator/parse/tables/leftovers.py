"""Whether the words that no reader took still act on the dice. All patterns are of senses (see `senses.py`).

The world is closed: a clause that speaks of a face of the die, of one die among several, or of arithmetic, acts on the
roll unless it is in one of the harmless forms below, or is mostly about the game's world.
"""

# ruff: noqa: E501 (a pattern is easier to read on one line)

from generator.parse.patterns import regex
from generator.parse.tables.senses import any_of, has, worldly

FACE = r"(?:#[0-9][-+0-9]*s?|\bpattern\b)"
MOST_WORLDLY = 5  # A sentence with more words about the world must speak of rolling, to act on the dice.

_FACES = rf"{FACE}(?: (?:or|to) #?[0-9][-+0-9]*s?)*"
_A_FACE = regex(FACE)
_HARMLESS = any_of(
    rf"\b(?:on|if|when|with|for|at) (?:(?!not|drop|reroll)\w+ ){{0,5}}{_FACES}(?: on (?:a|the) (?:dice|die))?(?: (?:is )?(?:roll|shows))?",  # "On a 6, …"
    rf"(?:^|\b(?:a|the|of|result|roll|natural) )(?!\S*s\b|pattern){_FACES}(?: on (?:this table|the die(?: roll)?))? (?:is (?:not (?=a))?)?(?:a |the )?(?=x|has|more|high|low)",  # "A 6 is fatal."
    r"\barithmetic (?:(?:a|the|all|each) )?(?:x|check)|\b(?:x|check) is arithmetic|\beach arithmetic|\bis the arithmetic",  # "Halve all speeds."
    rf"\bnatural {_FACES}$",  # "Critical hit (natural 20)" says when it is rolled.
    r"\bmiddle (?:x|column|part|row|result)|\b(?:x|result) in the middle",
    r"\b(?:re)?roll (?:2 times )?(?:on the x|for)\b",  # On another table.
    rf"^(?:(?!not|drop|only)\w+ ){{0,4}}roll (?:a )?{_FACES}$",  # "You must roll an 11."
    r"^x it (?:to|for|with|on) ",  # "Mark it on the map."
)
_ROLLS_AGAIN = regex(r"\b(?:reroll|again|until)\b|\broll 2 times")
_UNTIL_THE_DICE = regex(
    r"\b(?:re)?roll\b.*\buntil\b.*\b(?:roll|times|die|same)\b|\bdie each\b.*\b(?:keep|drop|count)\b"
)
# Each sign, with the most words about the world that its clause can hold.
_SIGNS = (
    (regex(r"^x the die(?: on(?! the| a)| 1 times)"), 1),  # "Step the die down."
    (regex(r"\broll (?:dice |this |is |has )*with (?:(?:a|[0-9]) x|(?:the |a |[0-9] )?x die)$"), 1),  # "…with a boon."
    (regex(r"\b(?:high|low) die\b|\broll a x of die\b"), 3),
    (
        regex(
            r"\b(?:arithmetic|middle)\b|\b(?:another|other) (?:high|low)\b|\bcount 2 times|\b(?:in x of|not) (?:the|a) dice\b"
        ),
        1,
    ),
    (
        regex(
            r"\b(?:read|keep) the (?:other (?:row|entry)|(?:row|entry) (?:above|below))|\bonly the \w+ #?[0-9]+ (?:row|entry|result)"
        ),
        1,
    ),
    (regex(r"\bsubtract\b.* from (?:the (?:high|low|other|first|another)|#?[0-9])|\b[0-9] become #"), 1),
    (regex(r"^subtract (?:a )?another (?:die|dice)|^roll (?:dice )?with(?: add)?$"), 0),  # "Roll with [+]."
    (
        regex(r"\breroll (?:the|any) (?:[0-9] )?(?:high|low)|\b(?:keep|drop) (?:any )?[2-9](?: die)?$|\b(?:min|max)\b"),
        0,
    ),
)
_SIGNS_AFTER_DICE = (
    (regex(r"\b(?:keep|drop|count|choose) (?:\S+ ){1,2}die$|\b[0-9] (?:row|entry)\b"), 2),
    (regex(r"^(?:x|subtract) (?:it|them|the (?:die|sum|digits))\b"), 1),
)
_SIGNS_AMONG_SEVERAL = (
    (regex(r"\b(?:(?:the|1) (?:x|first|another|other|left|right)|1|either|which) die\b"), 2),
    (regex(r"\b(?:keep|choose) (?:the )?(?:1|either|which)\b"), 2),
)
_SIGNS_AFTER_A_FACE = (
    (_A_FACE, 2),
    (regex(r"^(?:you )?(?:(?:add|subtract) (?:[0-9]+|dice|it|a)\b|x (?:it|them)$|drop\b|\w+ another\b)"), 1),
    (regex(r"^(?:you )?(?:keep|read|x) (?:\w+ ){0,2}(?:row|entry|other|result|become|[0-9])\b"), 1),
    (regex(r"^(?!roll|read|tell)\w+ (?:the|that) (?:die|roll|result)\b(?! (?:on|to) )"), 1),
)


def acts_on_the_dice(left: list[str], *, follows_dice: bool, among_several: bool) -> bool:
    """`left` are the clauses. `follows_dice` if their sentence names the dice, and `among_several` if it throws several."""
    said = " , ".join(left)
    names_a_face = bool(_A_FACE.search(said)) and not _A_FACE.fullmatch(said.removesuffix(" roll"))
    if not has(said, "repeat"):
        if names_a_face and _ROLLS_AGAIN.search(_HARMLESS.sub("", said)):
            return True
        if worldly(said) <= 3 and _UNTIL_THE_DICE.search(said):
            return True
    if worldly(said) > (MOST_WORLDLY if has(said, "die", "dice", "table") else 3) and not has(said, "roll"):
        return False
    signs = [*_SIGNS, *(_SIGNS_AFTER_DICE if follows_dice else ()), *(_SIGNS_AMONG_SEVERAL if among_several else ())]
    for clause in left:
        is_an_outcome = has(clause, "means", "success", "repeat", "check")  # "A 1 means an ambush."
        rest = _HARMLESS.sub("", clause).strip()
        for sign, most in (*signs, *(_SIGNS_AFTER_A_FACE if names_a_face and not is_an_outcome else ())):
            if worldly(clause) <= most and sign.search(rest):
                return True
    return False
