"""Whether a column's heading says what its cells are.

The headings of alternatives (`Calm`, `Old Pass`, `Torso`) can be anything, so no list could hold them. Those of a
record come from a small stock of nouns, and alternatives are told by the lack of them.
"""

import re

from generator.parse.patterns import regex

# Each is rolled without the others, where no column says whose it is.
_TRAITS = """
    appearance look physique build face skin hair eye clothing clothe speech voice manner mannerism quirk habit trait
    personality demeanour demeanor virtue vice flaw bond ideal motivation motive goal secret reputation misfortune want
    need desire fear drive attitude mood temperament relationship sight sound smell taste
"""
# These are as often written to go together, unless their table is called a generator.
_INGREDIENTS = """
    occupation profession background feature touch texture colour color shape material atmosphere who what where
    why when how client patron employer job task mission objective target obstacle opposition complication twist
    reward location
"""
# A referee may want several of these at once.
_THINGS = """
    result entry spell weapon gear equipment item object thing goods ware loot treasure gem gemstone trinket possession
    cargo encounter event monster creature beast animal foe enemy npc hook rumour rumor clue omen trap hazard potion
    herb plant find discovery
"""
_OTHER_NOUNS = """
    name title outcome effect consequence description detail note summary text comment example meaning type kind
    category class form style size weight value worth price cost rarity quantity amount number count duration time
    range distance speed level tier rank difficulty danger threat risk severity bonus penalty modifier benefit boon
    drawback requirement trigger cause cure symptom source origin habitat use purpose function property quality status
    state condition ability power skill talent attack defence defense save check damage armour armor content character
    person people race ancestry specie culture faction leader role age gender alignment activity action behaviour
    behavior reaction response tactic sign truth question answer place site room area region terrain biome landmark
    settlement weather wind temperature season injury wound mutation curse disease poison god deity domain symbol
    element school ship vehicle environment impact problem situation scene tag keyword reference nom nombre nome effet
    efecto effetto efeito wirkung effekt beschreibung descripción descrizione descrição résultat resultado risultato
    ergebnis objet objeto gegenstand tipo tavern inn shop owner keeper speciality sky villain plan weakness
"""
_TRAIT_NOUNS = frozenset(_TRAITS.split())
_GENERATOR_NOUNS = _TRAIT_NOUNS | frozenset(_INGREDIENTS.split())
_NOUNS = _GENERATOR_NOUNS | frozenset((_THINGS + _OTHER_NOUNS).split())
_AN_ADJECTIVE = regex(r"(?:[^e]ed|ful|ous|less|[^aeiou]ly|([a-z])\1y|(?:k|nd|rm)y)$")


def are_traits(headings: list[str], *, of_a_generator: bool) -> bool:
    """Three or more, of which the first and most others are."""
    known = [_noun_of(heading) in (_GENERATOR_NOUNS if of_a_generator else _TRAIT_NOUNS) for heading in headings]
    return len(known) > 2 and known[0] and 3 * sum(known) >= 2 * len(known)


def says_what_it_holds(heading: str, title: str) -> bool:
    """As `Weapon` does anywhere, and `Dye` under "Rare dyes"."""
    noun = _noun_of(heading)
    return not noun or noun in _NOUNS or noun in _singulars(title)


def names_a_whole_result(heading: str, title: str) -> bool:
    """Then the columns after it tell more about that thing."""
    return _noun_of(heading) in (*_THINGS.split(), *_singulars(title))


def look_like_cases(headings: list[str]) -> bool:
    """Plurals, or an adjective: `Reds | Greys`, `Flat | Choppy`."""
    return all(heading.endswith("s") for heading in headings) or any(map(_AN_ADJECTIVE.search, headings))


def _noun_of(heading: str) -> str:
    """The last word, leaving out `of …`, `for …` and brackets."""
    phrase = re.split(r" (?:of|for|in|on|to) |\(", heading.lower())[0]
    return next(reversed(_singulars(phrase)), "")


def _singulars(phrase: str) -> list[str]:
    found = re.findall(r"[^\W\d]+", phrase.lower())
    return [word if word in _NOUNS else word.removesuffix("s").replace("tie", "ty") for word in found]
