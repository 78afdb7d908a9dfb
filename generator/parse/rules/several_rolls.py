"""Words above a table that ask for several rolls on it at once: "Roll twice, rerolling duplicates"."""

import re
from collections.abc import Iterator
from contextlib import suppress

from generator.model.dice import Dice, Term
from generator.model.pages import Block, Group, Prose, Table
from generator.model.rolls import Draw
from generator.model.tables import RollTable
from generator.model.text import Text
from generator.parse.patterns import regex
from generator.parse.rules import clauses
from generator.parse.rules import order_forms as forms
from generator.parse.rules import phrases as p
from generator.parse.rules.clause_words import LEADS_IN
from generator.parse.rules.mentions import CellMentions, MentionFinder
from generator.parse.rules.order_parts import PartReader
from generator.parse.rules.orders import Order
from generator.parse.rules.scope import RuleError, Scope

_REACH = 600  # Letters.
# A quick test, which spares most kits the time to compile the rest.
_MAY_COUNT = regex(r"roll[^.]*(?:twice|thrice|times|[2-9]d[0-9][^.]*(?:both|each|all |separately|per die))", re.I)
_EVERYONE = r"(?:each|every|all) (?:new |starting )?(?:player[- ])?(?:characters?|pcs?|players?|npcs?|hero(?:es)?)"
_A_PURPOSE = (
    r"to (?:make|create|generate|build|stock|fill|determine|decide|describe|name|flesh|inspire|establish|define|learn"
    r"|discover|get|find|see|give|form|come up|populate)\b(?!(?: out)? (?:if|whether)\b)[\w '’-]*"
)
_A_MEASURE = r"[0-9]|\b(?:day|night|hour|watch|turn|round|week|month|year|session|level|point|mile|success|die)"
_FOR_EACH = rf"(?:for (?:each|every)|per) (?![\w '’-]*?(?:{_A_MEASURE}))[\w '’-]+"
_AN_OCCASION = rf"{_A_PURPOSE}|{_FOR_EACH}|when (?:you )?(?:creat|mak|generat|stock)[\w '’-]+"
_OPENS = regex(rf"\W*(?:(?:{_AN_OCCASION}), )?(?:{_EVERYONE} )?", re.I)
_OR_CHOOSE = r",? \(?or (?:choose|pick)(?: \w+)?\)?"
_CLOSES = regex(
    rf"(?:{_OR_CHOOSE})?(?:,? (?:{_A_PURPOSE}|{_FOR_EACH}|and (?:combine|interpret|note|record)[\w '’-]*))?\W*", re.I
)
_MAKES_ONE_OF_THEM = regex(
    r"(?<!or )\b(?:choose|pick)|\b(?:keeps? (?!both|all)|discard|advantage|(?:high|low)e(?:r|st)|better|best|wors[et]"
    r"|total|sum|add [\w ]*(?:up|together)|numbers|row and|tens)s?\b",
    re.I,
)
_EACH_DIE = regex(
    r"(?:,? (?:and )?(?:(?:tak|us|keep|read|appl)\w* (?:both|all|each)(?: (?:two|three|four))?(?: \w+)?|separately"
    r"|one (?:\w+ )?(?:for each|per) die))+",
    re.I,
)
_ON_A_CONDITION = regex(r"\b(?:if|unless|only|may|can|might)\b", re.I)
_SAYS_OTHERWISE = regex(
    r"\b(?:once|instead|only|optional|variant|(?:is|are|holds?|ha(?:s|ve)) (?:more|\w{3,}er))\b", re.I
)
_THE_TABLE_BELOW = regex(rf"the (?:following (?:{p.TABLE})|(?:{p.TABLE}) below)", re.I)


def several_rolls(scope: Scope, table: RollTable, finder: MentionFinder) -> Draw | None:
    """None where they are only for some cases, or are about its dice or its columns."""
    if table.kind not in ("record", "choice") or table.chosen or table.outer or table.dice.is_adjusted:
        return None
    counting = (text for text in _words_above(scope, table) if _MAY_COUNT.search(text.flat[-_REACH:]))
    draws = (draw for text in counting for draw in _draws_asked_for(text, scope, table, finder))
    draw = next(draws, None)
    return draw if draw and not _holds_a_second_roll(scope, table) else None


def _words_above(scope: Scope, table: RollTable) -> list[Text]:
    """Its caption, and the last paragraph before it that is not set apart."""
    before: Block | None = None
    for block in scope.section_of(table).blocks:
        if isinstance(block, Table | Group) and table.ref in block.rolls:
            lead = [before.text] if isinstance(before, Prose) and before.kind == "paragraph" else []
            return [*lead, block.caption] if isinstance(block, Table) else lead
        if not (isinstance(block, Group) and block.tag in ("blockquote", "aside")):  # A secret is one of these.
            before = block
    return []


def _draws_asked_for(text: Text, scope: Scope, table: RollTable, finder: MentionFinder) -> Iterator[Draw]:
    text = text.transform(lambda node: _THE_TABLE_BELOW.sub("this table", node) if isinstance(node, str) else node)
    reader = PartReader(text, CellMentions(finder, table, []))
    for opening in (each for each in forms.OPENING.finditer(reader.words) if each["roll"]):
        with suppress(RuleError):  # It asks for too many.
            order = reader.read(opening)
            _read_a_result_for_each_die(order, table, reader.words)
            draw, *others = order.draws(Draw(table.ref), 0, scope.kit.tables)
            if draw.times != 1 and not others and _is_for_every_roll(order, table, reader.words):
                yield Draw(table.ref, times=draw.times, distinct=draw.distinct)


def _read_a_result_for_each_die(order: Order, table: RollTable, words: str) -> None:
    """As in "Roll 2d6 and take both results", over a d6."""
    count = order.dice.terms[0].count if order.dice else 1
    is_of_its_die = order.dice == Dice((Term(count, table.dice.sides),)) and table.dice == Dice.single(table.dice.sides)
    if is_of_its_die and not order.times and (said := _EACH_DIE.match(words, order.end)):
        order.times, order.dice, order.end = count, None, said.end()


def _holds_a_second_roll(scope: Scope, table: RollTable) -> bool:
    """In most rows, so that "roll twice" speaks of its two levels."""
    return 2 * sum(other.outer == table.ref for other in scope.kit.links.pages[table.file].tables) > len(table.rows)


def _is_for_every_roll(order: Order, table: RollTable, words: str) -> bool:
    earlier, before, after, later = clauses.words_around(words, order.start, order.end)
    opening = _OPENS.match(before)
    assert opening  # All of it is optional.
    is_changed = order.held_back or order.keeps or order.modifier or order.ignored_keys or order.says_again
    is_this_table = order.dice in (None, table.dice) and all(each.draw.table == table.ref for each in order.mentions)
    is_plain = LEADS_IN.fullmatch(before[opening.end() :]) and _CLOSES.fullmatch(after)
    is_hedged = _ON_A_CONDITION.search(f"{before} {after}")
    is_disputed = any(map(_SAYS_OTHERWISE.search, (*earlier, *later))) or "?" in "".join(earlier[-1:])
    is_one_result = any(map(_MAKES_ONE_OF_THEM.search, (after, *later)))
    return bool(is_this_table and is_plain and not (is_changed or is_hedged or is_disputed or is_one_result))
