"""Whether the words around an order leave it plain: unconditional, and unchanged.

Each clause of the order's sentence must have one of a few known shapes, such as a thing that is found or the purpose of
the roll. Any other shape leaves the roll to the referee. English marks most conditions with small words, which can all
be listed: conjunctions, prepositions and modal verbs. A verb or a label can be anything, so only known ones pass.
"""

import re
from typing import NamedTuple

from generator.model.text import LINE_BREAK, OBJECT
from generator.parse.rules import clause_words as w
from generator.parse.rules.phrases import A_REROLL, A_TABLE, AN_ORDER

_REACH = 300  # Letters to either side. It keeps a long cell quick to read.
_LONGEST_PROVISO = 6  # Words.
_QUOTES = " *\"“”'‘’"


class Around(NamedTuple):
    """The words of a cell to either side of a span: in other sentences, and in its own."""

    earlier: list[str]
    before: str
    after: str
    later: list[str]


class Clause(NamedTuple):
    words: str
    joint: str  # The mark or small word between it and the next.


def words_around(words: str, start: int, end: int) -> Around:
    *earlier, before = _sentences(words[max(0, start - _REACH) : start])
    after, *later = _sentences(words[end : end + _REACH])
    return Around(earlier, before, re.sub(r"[.!;]+\W*$", "", after), [each for each in later if each.strip()])


def _sentences(words: str) -> list[str]:
    """Each keeps its last mark. The last is empty if the words end with a sentence."""
    edges = [0, *(mark.end() for mark in w.SENTENCE_END.finditer(words))]
    pieces = (words[start:end] for start, end in zip(edges, [*edges[1:], len(words)], strict=True))
    return [piece.replace(LINE_BREAK, "").replace(OBJECT, "") for piece in pieces]


def _clauses(sentence: str) -> list[Clause]:
    pieces = [*w.JOINT.split(sentence), ""]
    return [Clause(words, joint.strip().lower()) for words, joint in zip(pieces[::2], pieces[1::2], strict=True)]


def is_plain(around: Around, names: set[str], *, has_a_verb: bool, has_fields: bool) -> bool:
    """`names` are the words of the names of its tables, and empty for a re-roll.

    With `has_fields`, as in a generator, every label names a part of the result.
    """
    earlier, before, after, later = around
    if not (earlier or before or after or later):
        return True
    if w.HEDGE.search(f"{before} {after}") or w.MODAL.search(w.ANYWAY.sub("", before)) or "?" in after:
        return False
    if any(map(w.OF_THE_ROLL.search, (*earlier, before, after, *later))) or (later and _is_a_proviso(later[0])):
        return False
    before = w.AFTERWARDS.sub("", before)
    if earlier and w.LEADS_IN.fullmatch(before) and _sets_a_condition(earlier[-1]):
        return False
    *leading, last = _clauses(w.ANYWAY.sub("", before))
    leading = [Clause(words.strip(_QUOTES), joint) for words, joint in leading if not w.LEADS_IN.fullmatch(words)]
    labels = [clause for clause in leading if clause.joint == ":"]
    names_the_row = not earlier and len(labels) == 1 and not any(map(w.A_LABEL.match, later))
    return (
        bool(w.LEADS_IN.fullmatch(last.words) or (not has_a_verb and _holds_it(last.words)))
        and all(_leads_on(clause, names, any_label=names_the_row or has_fields) for clause in leading)
        and not (names and leading and _may_be_a_deed(leading[-1]))
        and _goes_on(_clauses(after), is_a_reroll=not names)
    )


def _sets_a_condition(sentence: str) -> bool:
    """For the sentence before, as in "Is it night?", "If they dig, they find a box." or "Save or fall ill."."""
    is_uncertain = w.HEDGE.search(sentence) or w.MODAL.search(sentence)
    return sentence.rstrip().endswith("?") or bool(is_uncertain) or _is_a_proviso(sentence)


def _is_a_proviso(sentence: str) -> bool:
    """As in "Night only." and "(If they dig.)", which have no main clause of their own to govern."""
    sentence = sentence.strip(" (.!;)")
    is_a_fragment = "," not in sentence and len(sentence.split()) <= _LONGEST_PROVISO
    return bool(w.A_PROVISO.match(sentence)) or (
        is_a_fragment and _tells_when(sentence) and not w.REFERENCE.match(sentence)
    )


def _tells_when(clause: str) -> bool:
    """As "in winter" and "lacking a torch" do, but "in the box is a ring" does not."""
    sets_a_scene = w.OPENS_A_SCENE.match(clause) and not w.FINDS_THERE.match(clause)
    return bool(w.OPENS_A_CONDITION.match(clause) or sets_a_scene)


def _is_a_deed(clause: str) -> bool:
    """A player might "win the bet" or not, but must "lose a turn"."""
    return bool(w.A_COMMAND.match(clause) and not w.BEFALLS.match(clause))


def _may_be_a_deed(clause: Clause) -> bool:
    """As in "kneel and roll on Omens". A subject or a number would show that it is not."""
    return clause.joint == "and" and (not _has_a_subject(clause.words) or bool(w.DENIAL.search(clause.words)))


def _has_a_subject(clause: str) -> bool:
    return any(opening.match(clause) for opening in (w.BEFALLS, w.A_SUBJECT, w.A_THING))


def _holds_it(clause: str) -> bool:
    """As in "a purse holding two rolls on Gems"."""
    start = clause.lstrip()
    return bool(w.HOLDS.search(clause)) and not (w.DENIAL.search(clause) or _tells_when(start) or _is_a_deed(start))


def _leads_on(clause: Clause, names: set[str], any_label: bool) -> bool:
    """Whether an earlier clause only tells what is there, what happens, or what the roll is for."""
    words, joint = clause
    names_the_table = len(words.split()) < 3 and not names.isdisjoint(words.lower().split())
    is_a_label = joint in (":", "=", "→", "->", "—", "–", "-")
    if w.PURPOSE_FIRST.match(words) or (is_a_label and (names_the_table or w.A_FIELD.fullmatch(words))):
        return True
    if _tells_when(words) or _is_a_deed(words) or ((is_a_label or joint == ",") and w.A_CASE.fullmatch(words)):
        return False
    if w.A_KEY.fullmatch(words) and (is_a_label or joint in (")", ",")):
        return False
    match joint:
        case ":":  # The label that opens a cell names its row. Any other is likely to name a case.
            return any_label or bool(w.A_SUBJECT.match(words))
        case ",":
            return not w.A_STATE.fullmatch(words) and (_has_a_subject(words) or not w.A_PREPOSITION.search(words))
    return True


def _goes_on(clauses: list[Clause], is_a_reroll: bool) -> bool:
    """Whether what follows an order tells where its table is, what it is for, or what happens next."""
    joints = ""
    for words, joint in clauses:
        words = words.strip(_QUOTES)
        if not words or w.REFERENCE.match(words):
            joints = joint if words else joints + joint
        elif joints.startswith((")", "]")) or w.PURPOSE.match(words):
            return True
        elif not joints or w.ANOTHER_TABLE.match(words):
            return False
        elif joints.endswith(("+", "plus")):  # "+ 2d6 gold" is more to gain, but "+ your level" is a modifier.
            is_a_name = is_a_reroll and " " in words and not w.A_SUBJECT.match(words)
            return is_a_name or bool(w.A_QUANTITY.match(words)) or words.startswith((AN_ORDER, A_REROLL))
        elif w.A_SUBJECT.match(words) or w.OF_THE_RESULT.match(words):
            return True
        else:
            is_known = w.A_QUANTITY.match(words) or w.GOES_ON_TO.match(words)
            return joints.endswith(("and", "then", "&", ":", "but")) and bool(is_known)
    return True


def holds_back_a_link(around: Around, *, in_place: bool) -> bool:
    """For a link that no order holds. One `in_place` is a thing in its sentence, whose conditions may be of others."""
    before, after = around.before.lstrip(" *("), around.after
    its_clause = _clauses(before)[-1].words
    is_a_contrast = A_TABLE in before and its_clause.startswith(("while ", "whilst "))
    if w.OPENS_A_CONDITION.match(before) or (w.OPENS_A_CONDITION.match(its_clause) and not is_a_contrast):
        return True
    if w.ON_A_CONDITION.match(before) or (A_TABLE not in before and w.NEVER_THERE.search(its_clause)):
        return True  # But "[Name] does not trust [Name]" tells of two results.
    if w.OF_A_WHOLE_CLASS.search(before) or (in_place and _speaks_of_the_table(its_clause, after)):
        return True
    if w.BEFORE_A_DOUBTFUL_LINK.search(before) or w.AFTER_A_DOUBTFUL_LINK.match(after):
        return True
    if in_place or not (before or after):
        return False
    is_a_quality = w.A_LINKING_VERB.search(before)  # "They are [poisoned](#conditions)" only points at a rule.
    return bool(
        is_a_quality or w.HEDGE.search(f"{before} {after}") or w.DENIAL.search(its_clause) or w.MODAL.search(before)
    )


def _speaks_of_the_table(before: str, after: str) -> bool:
    """As in "add a dragon to Foe" and "Foe is rolled at +1". `before` is only the link's own clause."""
    is_one_result = before and w.ONE_OF_THEM.search(before)  # Then the words after it tell of that result.
    clause = (before[: is_one_result.start()] if is_one_result else f"{before} {_clauses(after)[0].words}").lower()
    if not w.OF_TABLES.isdisjoint(re.findall(r"\w+", re.sub(r"\ban? (?:row|line) of\b", "", clause))):
        return True
    return bool((before and w.CHANGES_THE_TABLE.search(before)) or (after and w.AFTER_THE_TABLE_ITSELF.match(after)))


def brings_a_result(around: Around) -> bool:
    """As "a pouch of Gems" does. A plural after any other word may name them all: "immune to Poisons"."""
    its_clause = _clauses(around.before)[-1].words
    is_a_template = A_TABLE in around.before + around.after
    return is_a_template or any(each.search(its_clause) for each in (w.HOLDS, w.BRINGS_A_RESULT, w.ONE_OF_THEM))


def asks_for_more(around: Around) -> bool:
    """As "a [Gem] of your choice", "a [Gem] for each thief" and "[Gem] (reroll 1s)" do, than one plain draw."""
    before, after = around.before, around.after
    return bool((before and w.BEFORE_NO_PLAIN_DRAW.search(before)) or (after and w.AFTER_NO_PLAIN_DRAW.match(after)))


def speaks_of_the_roll(words: str) -> bool:
    return bool(w.OF_THE_ROLL.search(words))


def names_a_case(heading: str) -> bool:
    """Whether a column's heading is a condition on its cells, as "If searched" and "On a failure" are."""
    return bool(re.match(r"(?:if|when|unless|on|optional)\b|(?:\w+ )?(?:fail|succe)\w+(?: save)?$", heading, re.I))
