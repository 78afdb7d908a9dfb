"""Whether a column's heading says what its cells are.

The headings of alternatives (`Calm`, `Old Pass`, `Torso`) can be anything, so no list could hold them. Those of a
record come from a small stock of nouns, and alternatives are told by the lack of them.
"""

import re

# Each is rolled without the others, where no column says whose it is.
_TRAITS = """
    appearance look physique build face skin hair eye clothing clothe speech voice manner mannerism quirk habit trait
    personality demeanour demeanor virtue vice flaw bond ideal motivation motive goal secret reputation misfortune want
    need desire fear drive attitude mood disposition temperament relationship sight sound smell taste who what where why
"""
# These are as often written to go together, unless their table is called a generator.
_INGREDIENTS = """
    occupation profession background feature touch texture colour color shape material atmosphere when how client
    patron employer job task mission objective target obstacle opposition complication twist reward location
"""
_OTHER_NOUNS = """
    name title result outcome entry effect consequence description detail note summary text comment example meaning
    type kind category class form style size weight value worth price cost rarity quantity amount number count duration
    time range distance speed level tier rank difficulty danger threat risk severity bonus penalty modifier benefit boon
    drawback requirement trigger cause cure symptom source origin habitat use purpose function property quality status
    state condition ability power skill talent spell attack defence defense save check damage weapon armour armor gear
    equipment item object thing loot treasure gem gemstone trinket possession content cargo encounter event monster
    creature beast animal foe enemy npc character person people race ancestry specie culture faction leader role age
    gender alignment activity action behaviour behavior reaction response tactic hook rumour rumor clue omen sign truth
    question answer place site room area region terrain biome landmark settlement weather wind temperature season trap
    hazard injury wound mutation curse disease poison potion herb plant god deity domain symbol element school ship
    vehicle environment impact problem situation scene tag keyword reference nom nombre nome effet efecto effetto efeito
    wirkung effekt beschreibung descripción descrizione descrição résultat resultado risultato
    ergebnis objet objeto gegenstand tipo
"""
_TRAIT_NOUNS = frozenset(_TRAITS.split())
_GENERATOR_NOUNS = _TRAIT_NOUNS | frozenset(_INGREDIENTS.split())
_NOUNS = _GENERATOR_NOUNS | frozenset(_OTHER_NOUNS.split())


def are_traits(headings: list[str], *, of_a_generator: bool) -> bool:
    """Three or more, of which the first and most others are."""
    known = [_noun_of(heading) in (_GENERATOR_NOUNS if of_a_generator else _TRAIT_NOUNS) for heading in headings]
    return len(known) > 2 and known[0] and 3 * sum(known) >= 2 * len(known)


def says_what_it_holds(heading: str, title: str) -> bool:
    """As `Weapon` does anywhere, and `Dye` under "Rare dyes"."""
    noun = _noun_of(heading)
    return not noun or noun in _NOUNS or noun in _singulars(title)


def _noun_of(heading: str) -> str:
    """The last word, leaving out `of …`, `for …` and brackets."""
    phrase = re.split(r" (?:of|for|in|on|to) |\(", heading.lower())[0]
    return next(reversed(_singulars(phrase)), "")


def _singulars(phrase: str) -> list[str]:
    found = re.findall(r"[^\W\d]+", phrase.lower())
    return [word if word in _NOUNS else word.removesuffix("s").replace("tie", "ty") for word in found]
