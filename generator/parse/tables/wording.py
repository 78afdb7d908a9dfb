"""What a sentence does to a roll: "take the highest", "sixes explode", "reroll 1s", "count each 5 or 6", "at least 1".

Each reader takes the clauses that it has understood out of the sentence, and `leftovers.py` judges the rest.
All patterns here are of senses (see `senses.py`), not of words.
"""

# ruff: noqa: E501 (a pattern is easier to read on one line)

from collections.abc import Callable
from itertools import dropwhile

from msgspec import structs

from generator import limits
from generator.model.dice import Dice, Term
from generator.parse.dice import DiceError, keeping, rerolling, with_advantage, within_limits
from generator.parse.patterns import regex
from generator.parse.tables.leftovers import FACE, MOST_WORLDLY, acts_on_the_dice
from generator.parse.tables.senses import clauses, has, worldly

_A_FACE = regex(FACE)
# "…to see who is best" says nothing of how to roll.
_PURPOSE = regex(r"\bto (?:x|read|choose|shows|tell)\b(?:(?! (?:,|and|but|then|by|with|read|keep)(?: |$)).)*")
_THROWS = regex(
    r"\b([0-9]+) times|\b(?:high|low) (?:[0-9] )?(?:of|from) (?:the )?([0-9]+)\b|\broll ([0-9]+)(?= ,| and)|\b([2-9]) die\b"
)
_ONE_MORE_DIE = regex(r"\banother (?:die|dice|roll)\b|\breroll\b")
_AN_EXTRA_DIE = regex(r"\b(?:a|1) another (?:die|dice)\b")
# "The two highest", but not "the lower path".
_END = regex(
    r"(?:\b(?P<before>[0-9]+) )?(?<!for the )(?<!at the )\b(?P<end>high|low)\b(?: (?P<after>[0-9]+)\b(?! times))?"
    r"(?! (?:[0-9]+ )?(?:x|sum x|name|check|modifier|the|table|column|part|row|of (?:it|the x|a x))\b)"
)
_A_REASON_BETWEEN = regex(
    r"\b(?:1|die) (?:that )?you (?:x|keep) $|\bwhich x $"
)  # "The one you like least", "whatever seems best".
_SINGLED_OUT = regex(r"(?:\bonly (?:the )?|^the )$")
_EXPLODES = regex(r"\bexplode\b|\breroll\b.*\b(?:add|sum)\b|\badd (?:a )?(?:another|reroll)\b")
_SO_MANY_EXPLODE = regex(r"\b1 explode dice|\bmax of #?[0-9]")
_DEPTH = regex(r"\b([0-9]+) times|\b(?:max|not above) (?:of )?#?([0-9]+) (?:x|reroll|another)")
_WHEN_IT_EXPLODES = regex(rf"{FACE}|^(?:on|if|when) .*\bhigh\b")
# "5 or 6", "above 4", "8+".
_FACES = regex(
    r"(?:\b(?P<beyond>above|below|under|least) (?:a )?)?#?\b(?P<face>[0-9]+)s?(?:-(?P<to>[0-9]+))?"
    r"(?P<up>\+)?(?P<down>-)?"
    r"(?![0-9])(?!(?<=[0-9]) (?:times|die|dice)\b)(?!(?<=\b1) success)"
)
# All that a plain "reroll any result of 1 or 2" is made of. With "once" or "and add", it is something else.
_ONLY_REROLLS = regex(
    r"(?:(?:#?[0-9][-+0-9]*s?(?! (?:times|die))|roll|reroll|drop|dice|die|result|shows|above|below|under|least"
    r"|a|the|any|all|each|which|that|it|them|you|is|of|or|to|on|if|when)(?: |$))+"
)
_SUMMED = regex(r"\b(?:sum|together)\b|\badd (?:them|all|the (?:[0-9]|die|result|roll))")
_AS_DIGITS = regex(r"\bdigits\b|\b(?:become|for|is) (?:the )?#10s|#10s and #1s")
# "Add 1 to the roll", "All rolls are at +2".
_MODIFIER = regex(
    r"(?:(?:you )?|.*\b(?:roll|dice) (?:on this table )?(?:is |shows |has |keep )*(?:at |with )?(?:a )?)(?P<sign>add|subtract) "
    r"(?:(?:the |each )?(?:result|roll|sum) by )?(?P<amount>[0-9]+)(?: modifier| aside)?"
    r"(?: (?:to|from|on) (?:it|(?:the|each|all|any) (?:result|roll|sum|die)))?(?: on (?:this|the) table)?"
)
# "Minimum 1", "never above 6", "anything below 0 counts as 0".
_BOUND = regex(
    r"\b(?P<end>min|max) (?:of |is |at |result |roll )*#?(?P<at>[0-9]+)\b(?! (?:x|times|check|per))"
    r"|\bnot (?:result |roll )?(?:may )?(?:is |x |shows |drop )?(?P<never>above|below|under) (?:a )?#?(?P<past>[0-9]+)\b(?! (?:x|times|check|per))"
    r"|\b(?P<side>above|below|under) #(?P<edge>[0-9]+) (?:\w+ ){0,3}(?:become|is) (?:a )?#(?P=edge)\b"
)
_ADVANTAGE = regex(r"\b(?:dis)?advantage\b")


class UnreadWords(Exception):
    """These words change a roll, in a way that cannot be told or cannot be rolled."""


def as_worded(dice: Dice, said: str, fits: Callable[[Dice], bool], *, is_one_column: bool = True) -> Dice:
    """These dice, rolled as the senses `said` say. `fits` tells whether the table's rows are for some dice."""
    sentence = _Sentence(_PURPOSE.sub("to x", said), dice, fits)
    try:
        worded = sentence.read()
        if sentence.is_unread(is_one_column):
            raise UnreadWords(said)
        return within_limits(said, worded) if worded != dice else dice
    except DiceError:
        raise UnreadWords(said) from None


def throws_in(said: str) -> int:
    """How many times it says to roll."""
    match = _THROWS.search(said)
    return int(match[match.lastindex or 0]) if match else 1


def chooses_a_die(said: str) -> bool:
    """Whether some clause is only about the high or low dice."""
    return worldly(said) <= MOST_WORLDLY and any(map(_verb_of, clauses(said)))


def _verb_of(clause: str) -> str:
    """Whether a clause about the high or low dice says to `keep` them or to `drop` them. Empty if it cannot be told."""
    end = _END.search(clause)
    if not end or worldly(clause) > 2 or has(clause, "modifier", "means") or _END.search(clause, end.end()):
        return ""
    if _A_REASON_BETWEEN.search(clause, 0, end.start()):
        return ""
    if has(clause, "drop"):
        return "keep" if has(clause, "not") else "drop"
    if has(clause, "keep", "read", "choose", "count", "sum") or clause.startswith("add the"):
        return "drop" if has(clause, "not") else "keep"
    if has(clause, "at", "to", "not", "aside", "reroll", "subtract", "arithmetic"):
        return ""
    is_subject = _SINGLED_OUT.search(clause, 0, end.start()) and " is x" not in clause
    return "keep" if is_subject or not worldly(clause) else ""


class _Sentence:
    def __init__(self, said: str, dice: Dice, fits: Callable[[Dice], bool]) -> None:
        self._whole = said
        self._left = clauses(said)  # Those that no reader has taken.
        self._dice, self._fits = dice, fits
        self._term = dice.terms[0]

    def read(self) -> Dice:
        dice = self._dice
        if dice.sides in (10, 100):  # Their highest face is printed as 0.
            self._take(lambda clause: has(clause, "#0", "#00", "#0-0", "00", "#0s") and not has(clause, "reroll"))
        bounds, constant = self._bounds(), self._constant()
        for reader in (self._exploding, self._rerolled, self._pooled, self._kept, self._added_up, self._as_digits):
            self._term = reader()
        if self._term != dice.terms[0] and (len(dice.terms) > 1 or dice.terms[0].kind == "digits"):
            raise UnreadWords(self._whole)
        return structs.replace(dice, terms=(self._term, *dice.terms[1:]), constant=constant).bounded(*bounds)

    def is_unread(self, is_one_column: bool) -> bool:
        is_unchanged = self._term == self._dice.terms[0]
        are_several = is_unchanged and self._term.count > 1 and self._term.kind == "sum"
        are_shared_out = are_several and not is_one_column and has(self._whole, "left", "column", "columns")
        follows_dice = is_unchanged and has(self._whole, "dice") and not are_shared_out
        return acts_on_the_dice(self._left, follows_dice=follows_dice, among_several=are_several and is_one_column)

    def _take(self, is_read: Callable[[str], object]) -> None:
        self._left = [clause for clause in self._left if not is_read(clause)]

    def _with(self, term: Term) -> Dice:
        return structs.replace(self._dice, terms=(term,))

    def _bounds(self) -> tuple[int | None, int | None]:
        least = most = None
        if has(self._whole, "explode"):  # Then a maximum is of its explosions.
            return None, None
        for said in _BOUND.finditer(self._whole):
            number = int(said["at"] or said["past"] or said["edge"])
            if (said["end"] or said["never"] or said["side"]) in ("max", "above"):
                most = number
            else:
                least = number
        self._left = [_BOUND.sub("", clause) for clause in self._left]
        return least, most

    def _constant(self) -> int:
        """A number that is always added. The header may have it already."""
        added = [] if _A_FACE.search(" ".join(self._left)) else list(filter(None, map(_MODIFIER.fullmatch, self._left)))
        amount = sum(int(said["amount"]) * (1 if said["sign"] == "add" else -1) for said in added)
        return self._dice.constant + (0 if amount == self._dice.constant else amount)

    def _faces(self) -> set[int]:
        sides, faces = self._term.sides, set[int]()
        for said in _FACES.finditer(" , ".join(self._left)):
            face = int(said["face"])
            if said["beyond"] in ("above", "below", "under"):
                faces.update(range(face + 1, sides + 1) if said["beyond"] == "above" else range(1, face))
            else:
                highest = sides if said["up"] or said["beyond"] else min(int(said["to"] or face), sides + 1)
                faces.update(range(1 if said["down"] else min(face, highest), highest + 1))
        return faces if all(1 <= face <= sides for face in faces) else set()

    def _exploding(self) -> Term:
        term, said = self._term, self._whole
        faces = set() if _SO_MANY_EXPLODE.search(said) else self._faces()
        if term.explosions and faces == {term.sides} and not has(said, "times"):  # It only says so again.
            self._take(_WHEN_IT_EXPLODES.search)
        if not _EXPLODES.search(said) or not (has(said, "explode", "high", "pattern") or faces):
            return term
        if worldly(said) > MOST_WORLDLY and not has(said, "roll", "reroll", "die", "dice"):
            return term
        if worldly(said) and not (
            has(said, "die", "dice", "high") or _A_FACE.search(said) or said.endswith(", explode")
        ):
            return term
        is_pool = has(said, "success", "count")
        is_denied = has(said.replace("not above", ""), "pattern", "not")
        if term.kind != "sum" or is_denied or (faces and faces != {term.sides} and not is_pool):
            raise UnreadWords(said)
        self._take(lambda clause: not is_pool and _WHEN_IT_EXPLODES.search(clause))
        self._take(lambda clause: has(clause, "explode", "reroll") or clause.startswith("add"))
        self._take(_DEPTH.search)
        depth = int(limit[1] or limit[2]) if (limit := _DEPTH.search(said)) else term.explosions or limits.EXPLOSIONS
        return structs.replace(term, explosions=depth)

    def _rerolled(self) -> Term:
        term = self._term
        if term != Term(1, term.sides) or not has(self._whole, "reroll", "drop"):
            return term
        about_it = list(dropwhile(lambda clause: not (has(clause, "reroll") or _A_FACE.search(clause)), self._left))
        faces = sorted(self._faces())
        if not faces or faces[-1] - faces[0] >= len(faces) or not all(map(_ONLY_REROLLS.fullmatch, about_it)):
            return term
        is_plain = has(self._whole, "reroll") and not has(" ".join(about_it), "on", "if", "when")
        if self._fits(self._dice) and not is_plain:  # With a row for 6, "On a 6, roll again" may give both.
            return term
        self._take(about_it.__contains__)
        return rerolling(term, faces[0], faces[-1])

    def _pooled(self) -> Term:
        term = self._term
        is_a_heading = self._whole.removesuffix(" roll") == f"#{term.sides}s"  # "Sixes rolled"
        if term.kind != "sum" or term.keep or not (is_a_heading or has(self._whole, "success", "count", "result")):
            return term
        faces = sorted(self._faces())
        is_one_end = faces and len(faces) < term.sides and (faces[0] == 1 or faces[-1] == term.sides)
        if not is_one_end or faces != list(range(faces[0], faces[-1] + 1)) or has(self._whole, "drop", "reroll"):
            return term
        pool = structs.replace(term, successes=(faces[0], faces[-1]))
        if not self._fits(self._with(pool)):
            return term
        self._take(_FACES.search)
        return pool

    def _kept(self) -> Term:
        term = self._term
        throws = 1 if term.keep or term.explosions else throws_in(self._whole)
        about_ends = self._about_the_high_or_low(throws)
        advantage = None if term.keep else _ADVANTAGE.search(" ".join(self._left))
        if advantage and not any(map(_verb_of, about_ends)):
            return with_advantage(term, advantage[0])
        if not about_ends:
            return term
        if term.count == 1:
            term = structs.replace(term, count=2 if throws == 1 and _ONE_MORE_DIE.search(self._whole) else throws)
        elif _AN_EXTRA_DIE.search(self._whole) and not term.keep:
            term = structs.replace(term, count=term.count + 1)
        elif throws > 1 and has(self._whole, "times"):  # The better of two totals is not the best of their dice.
            raise UnreadWords(self._whole)
        readings = {reading for clause in about_ends for reading in self._readings(term, clause)}
        if len(readings) != 1 or term.count == 1:
            raise UnreadWords(self._whole)
        self._take(lambda clause: clause in about_ends and not has(clause, "another", "other", "arithmetic", "middle"))
        return readings.pop()

    def _about_the_high_or_low(self, throws: int) -> list[str]:
        """The clauses that choose among the dice. One with an unknown verb does only if something must be chosen."""
        is_one_die = self._term.count * throws == 1
        found = [clause for clause in self._left if _END.search(clause) and not _A_FACE.search(clause)]
        if is_one_die and worldly(self._whole) > MOST_WORLDLY and not _ONE_MORE_DIE.search(self._whole):
            found = [clause for clause in found if has(clause, "die", "roll")]
        told = [clause for clause in found if _verb_of(clause)]
        if told or is_one_die or self._term.keep or (throws == 1 and self._fits(self._dice)):
            return told
        return [clause for clause in found if worldly(clause) <= 3 and has(clause, "the", "which")]

    def _readings(self, term: Term, clause: str) -> list[Term]:
        """Where the verb is unknown, the rows may show whether it keeps the dice or drops them."""
        end, verb = _END.search(clause), _verb_of(clause)
        assert end
        amount, is_high = int(end["before"] or end["after"] or 1), end["end"] == "high"
        if verb:
            return [keeping(term, amount, highest=is_high, drop=verb == "drop")]
        either = [keeping(term, amount, highest=is_high, drop=drop) for drop in (False, True)]
        return [reading for reading in either if self._fits(self._with(reading))]

    def _dice_thrown(self) -> int:
        """The "two dice" of "roll 2d6 and add the two dice" are the same two."""
        count = self._term.count
        return count * throws_in(self._whole) if count == 1 or has(self._whole, "times") else count

    def _added_up(self) -> Term:
        """As in "Roll a d6 twice and add them". Words that are put together are not a sum."""
        term, said = self._term, self._whole
        if term.keep or term.explosions or term.successes or not _SUMMED.search(said) or has(said, "not"):
            return term
        summed = structs.replace(term, count=self._dice_thrown())
        is_of_results = has(said, "column", "columns") or (not has(said, "sum", "add") and self._fits(self._dice))
        return term if is_of_results else summed

    def _as_digits(self) -> Term:
        if not _AS_DIGITS.search(self._whole) or has(self._whole, "arithmetic"):
            return self._term
        self._take(lambda clause: has(clause, "digits", "#10s", "#1s") and not has(clause, "choose", "which"))
        if self._dice_thrown() != 2 or self._term.kind == "digits":
            return self._term
        return Term(1, 100) if self._term.sides == 10 else Term(2, self._term.sides, "digits")
