"""What there is to roll in one cell: its dice, its slots, and the further rolls that its words ask for."""

import re

from msgspec import structs

from generator.model.names import loose
from generator.model.rolls import Cell, CellDice, Draw, Filler, Pick
from generator.model.tables import Column, RollTable, Row
from generator.model.text import OBJECT, Blank, Break, Node, Text
from generator.parse.languages.english import other_words
from generator.parse.languages.gloss import Gloss, gloss_cell
from generator.parse.patterns import regex
from generator.parse.rules import phrases as p
from generator.parse.rules.cell_dice import DiceFinder, Span
from generator.parse.rules.clauses import (
    Around,
    asks_for_more,
    brings_a_result,
    holds_back_a_link,
    names_a_case,
    words_around,
)
from generator.parse.rules.excerpts import excerpts_in
from generator.parse.rules.mentions import CellMentions, Mention, MentionFinder, name_forms
from generator.parse.rules.order_forms import MAY_ORDER
from generator.parse.rules.order_parts import note_to_differ
from generator.parse.rules.order_reader import OrderReader
from generator.parse.rules.orders import Order, can_differ
from generator.parse.rules.scope import RuleError, Scope
from generator.parse.rules.slot_counts import count_beside, is_plural
from generator.parse.rules.values import leading_value

_MAY_LEAD_ON = regex(rf"{MAY_ORDER.pattern}|\[|\b(?:see|consult|refer|table|chart)\b")
_ANOTHER = regex(rf"\b(?:{p.DIFFERENT}|another|other) $", re.I)
_ARTICLE = regex(rf"(?<![\w'’-])({p.ARTICLE}) ([\"“‘'(]?)$", re.I)
_POINTS_AT = regex(r"\b(?:using|via) (?:the )?$", re.I)
_CALLED_A_TABLE = regex(rf" (?:{p.TABLE}|a roll)\b|,? \(?(?:page|pg?\.?) ?[0-9]+", re.I)
_UNREAD_ORDER = regex(
    rf"\b(?:re-?)?roll(?:s|ing)?\b.* (?:on|from|(?:{p.TABLE})(?: of)?|either|or) (?:the )?$|\btimes on $", re.I
)
_COUNTS_ROLLS = regex(r"\broll.* (?:twice|thrice|times)\b|\S rolls$", re.I)
_TIMES_OVER = regex(r" ?[x×] ?([2-9]|1[0-9])\b")
_NAMES_A_ROLL = regex(r" (?:roll|check|result)(?:\b|s(?:$|\W\W| (?:for|until|this|today|are)\b))", re.I)
_PART_OF = regex(rf"\b(?:{p.PART_OF}) $", re.I)
_HAS_AN_ARTICLE = regex(r"an? ", re.I)
_OTHER_JOINS = f"{other_words('and')}|{other_words('then')}"
_JOINS_ON = regex(rf"[\s,;:(\[+&—–-]*(?:\b(?:{p.AND}|{_OTHER_JOINS})\s*)?(?:\byou (?:must )?)?$", re.I)
_LONGEST_PHRASE = 8  # Words. A table of longer rows holds sentences, which cannot stand inside another.


class CellReader:
    """Reads one cell, and adds its fillers to those of its row."""

    def __init__(self, scope: Scope, table: RollTable, row: Row, column: Column, fillers: list[Filler]) -> None:
        self._scope, self._table, self._row, self._column, self._fillers = scope, table, row, column, fillers
        self._sources: dict[Span, CellDice | Pick | Draw] = {}  # By the span that each replaces.
        self._kept: list[Span] = []  # Spans whose dice are not the cell's to roll.
        self._follow_ups: list[tuple[int, Draw]] = []
        self._offers: list[Draw] = []
        self._pointers: list[Span] = []  # Spans that only say where to roll.
        self._described: list[str] = []  # Tables that it links to for the description above them.
        self._repeat: Order | None = None
        self._differing: list[Span] = []  # The spans of slots that must differ.
        self._unsaid: list[Span] = []  # Spans that are no part of a result, such as "(different)".
        self.again = False  # Its words say to roll the row's table again, in place of this row.

    @property
    def repeats(self) -> bool:
        """Whether its words have the row's own table rolled."""
        return self._repeat is not None

    def read(self, cell: Text, finder: MentionFinder) -> Cell:
        is_plain = all(isinstance(node, str) for node in cell.nodes)
        gloss = gloss_cell(cell, (table.name for table in self._scope.kit.tables.values()))
        english = gloss.text if gloss else cell
        may_order = _MAY_LEAD_ON.search(english.flat.lower())
        if is_plain and not self._column.rolled and not may_order and "{" not in cell.flat:
            return Cell(cell)
        mentions = finder.find(english, self._table, self._row.line)
        value = leading_value(self._scope, self._table, self._column, cell) if self._column.rolled else None
        if value:
            value_end = gloss.places[value[1]] if gloss else value[1]
            mentions.marked = [each for each in mentions.marked if each.start >= value_end]
        if may_order or mentions.marked:
            self._read_words(english, mentions)
        if gloss:
            self._move_spans_to_the_cell(gloss)
        if value:
            self._sources[0, value[1]] = value[0]
        if not self._column.rolled:
            self._count_slots(cell)
        rolls_on_tables = bool(self._follow_ups or self._offers)
        dice = DiceFinder(cell, self._table, self._row, self._column, rolls_on_tables=rolls_on_tables)
        self._sources |= dict(dice.find([*self._kept, *self._sources]))
        self._find_slots_that_must_differ(cell.flat)
        first_filler, spans = len(self._fillers), sorted(self._sources)
        text = self._with_blanks(cell, spans)
        row_words = " ".join(each.plain for each in self._row.cells)
        return Cell(
            text=text,
            lead=first_filler if spans and self._leads(cell, spans) else None,
            follow_ups=tuple(draw for _, draw in sorted(self._follow_ups, key=lambda pair: pair[0])),
            offers=tuple(dict.fromkeys(self._offers)),
            excerpts=tuple(excerpts_in(self._scope, text, row_words, self._described)),
            result=self._as_a_result(cell, text),
            passes_on=bool(self._pointers) and not _has_words(cell.flat, self._pointers),
        )

    def _read_words(self, cell: Text, mentions: CellMentions) -> None:
        reader, orders = OrderReader(cell, mentions), list[Order]()
        with self._scope.at(self._table.file, self._row.line):
            orders = reader.orders()
        for order in orders:
            self._follow(order, reader.words)
        ordered = {mention.start for order in orders for mention in order.mentions}
        if self._table.kind != "generator" and not self._repeat:
            # `Roll on [Gems]` keeps its words, but not its brackets.
            for start, end, *_ in (each for each in mentions.marked if each.start in ordered and each.form == "slot"):
                self._unsaid += [(start, start + 1), (end - 1, end)] if cell.flat[start] in "[{" else []
        for mention in (each for each in mentions.marked if each.start not in ordered):
            label = cell.flat[mention.start : mention.end] if mention.form == "link" else ""
            self._place(mention, label, words_around(reader.words, mention.start, mention.end))

    def _count_slots(self, cell: Text) -> None:
        slots = [(span, source) for span, source in self._sources.items() if isinstance(source, Draw)]
        for span, draw in slots:
            table = self._scope.kit.tables[draw.table]
            if draw.times == 1 and (counted := count_beside(cell, span, table)):
                del self._sources[span]
                span, draw = counted[0], structs.replace(draw, times=counted[1])
            if draw.times != 1 and can_differ(draw, table) and (note := note_to_differ(cell.flat, span[1])):
                draw = structs.replace(draw, distinct=True)
                self._unsaid.append(note)
            self._sources[span] = draw

    def _find_slots_that_must_differ(self, flat: str) -> None:
        """As in `[Name] and [Name] (different)`, or `[Name] hates another [Name]`."""
        spans_of: dict[Draw, list[Span]] = {}
        for span, source in sorted(self._sources.items()):
            if isinstance(source, Draw):
                spans_of.setdefault(source, []).append(span)
        for draw, spans in ((draw, spans) for draw, spans in spans_of.items() if len(spans) > 1):
            note = note_to_differ(flat, spans[1][1])
            are_other = [_ANOTHER.search(flat[:start][-12:]) for start, _ in spans[1:]]
            if (note or all(are_other)) and draw.times == 1 and can_differ(draw, self._scope.kit.tables[draw.table]):
                self._differing += spans
                self._unsaid += [note] if note else []
            elif note or any(are_other):
                with self._scope.at(self._table.file, self._row.line):
                    hint = 'For results that differ, write "(different)" after slots for one table or column.'
                    raise RuleError("slot", "each slot is a fresh roll, so two may come out the same", hint, "warning")

    def _move_spans_to_the_cell(self, gloss: Gloss) -> None:
        self._sources = {gloss.in_the_cell(span): source for span, source in self._sources.items()}
        self._unsaid = [gloss.in_the_cell(span) for span in self._unsaid]
        self._kept = [gloss.in_the_cell(span) for span in self._kept]
        self._pointers = [gloss.with_dropped_words(span) for span in self._pointers]
        if order := self._repeat:
            order.start, order.end = gloss.with_dropped_words((order.start, order.end))

    def _follow(self, order: Order, words: str) -> None:
        table = self._table
        own = Draw(table.ref, column=self._column.id if table.kind != "record" else "")
        draws = list(order.draws(own, self._row.number, self._scope.kit.tables))
        self._kept += order.dice_spans
        if table.kind == "generator" and not order.held_back and len(draws) == len(order.mentions):
            self._sources |= dict(zip(order.spans(words), draws, strict=True))
            return
        if table.kind == "generator" and not order.mentions:
            return
        if order.held_back or self._is_under_a_condition():
            self._offers += draws
            return
        self._pointers.append((order.start, order.end))
        if all(draw.table == table.ref for draw in draws):
            self._repeat = order
        if draws in ([own], [Draw(table.ref, ignoring=(self._row.number,))]) and not own.column and not order.as_well:
            self.again = True
        else:
            self._follow_ups += [(order.start, draw) for draw in draws]

    def _place(self, mention: Mention, label: str, around: Around) -> None:
        """A link is a slot where it stands for its table. Otherwise it keeps its words, and is rolled beneath."""
        span, draw = (mention.start, mention.end), mention.draw
        before, after = around.before, around.after
        called, times = _CALLED_A_TABLE.match(after), _TIMES_OVER.match(after)
        in_place = mention.by_name and not called and not _POINTS_AT.search(before) and self._fits(draw, before, after)
        if self._is_no_plain_draw(mention, label, around):
            self._offers.append(draw)
        elif mention.form != "link" or (self._table.kind == "generator" and not called) or (times and mention.by_name):
            span = (mention.start, mention.end + times.end()) if times else span
            self._sources[span] = structs.replace(draw, times=int(times[1])) if times else draw
        elif draw == Draw(self._table.ref):
            return
        elif (
            holds_back_a_link(around, in_place=in_place)
            or (not in_place and self._is_under_a_condition())
            or ((called or (in_place and is_plural(label))) and not brings_a_result(around))
        ):
            self._offers.append(draw)
        elif in_place:
            self._sources[span] = draw
        else:
            self._follow_ups.append((mention.start, draw))
            self._pointers.append((mention.start, mention.end + len(called[0] if called else "")))
            self._described += [draw.table] if mention.is_a_detail and not called else []

    def _is_no_plain_draw(self, mention: Mention, label: str, around: Around) -> bool:
        if _UNREAD_ORDER.search(around.before) or _COUNTS_ROLLS.search(label) or _NAMES_A_ROLL.match(around.after):
            return True
        if self._table.kind != "generator" and mention.form != "call" and asks_for_more(around):
            return True
        names = [] if mention.by_name else name_forms(label)  # In `a [wight](#undead)`, the author has picked the row.
        return bool(names) and any(loose(row.title) in names for row in self._scope.kit.tables[mention.draw.table].rows)

    def _is_under_a_condition(self) -> bool:
        """By its column's heading. In a choice of columns, the referee has already chosen."""
        is_a_detail = self._table.kind == "record" and self._column != self._table.columns[0]
        return is_a_detail and names_a_case(self._column.name)

    def _fits(self, draw: Draw, before: str, after: str) -> bool:
        """Whether the table's results would read as part of this sentence."""
        from statistics import median

        titles = [row.title for row in self._scope.kit.tables[draw.table].rows]
        stands_apart = not re.search(r"[^\W_]|[\x01\x02]", before + after) or (before[-1:], after[:1]) == ("(", ")")
        is_a_verb = before.lower().endswith((" must ", " should ", " may ", " can "))
        is_a_class = not before.strip() and after.startswith((" are ", " were ", " have ", " do "))
        holds_sentences = not draw.column and median(len(title.split()) for title in titles) > _LONGEST_PHRASE
        if stands_apart or is_a_verb or is_a_class or holds_sentences:
            return False
        return not (_PART_OF.search(before) and 3 * sum(map(bool, map(_HAS_AN_ARTICLE.match, titles))) >= len(titles))

    def _with_blanks(self, cell: Text, spans: list[Span]) -> Text:
        """In English, an article before a blank goes with it, to be made to agree."""
        flat, position = cell.flat, 0
        blanks: dict[Span, Node] = dict.fromkeys(self._unsaid, "")
        is_english = self._scope.kit.settings.language.lower().startswith("en")
        for start, end in spans:
            source = self._sources[start, end]
            article = _ARTICLE.search(flat[position:start]) if is_english else None
            if article and article[1] == "A" and re.search(r"\w $", flat[: position + article.start()]):
                article = None  # As in "Type A".
            blanks[start - len(article[0]) if article else start, end] = Blank(len(self._fillers))
            written = re.sub("[{}]", "", article[0].rstrip()) if article else ""
            self._fillers.append(Filler(source, written, (start, end) in self._differing))
            position = end
        return cell.replacing(dict(sorted(blanks.items())))

    def _leads(self, cell: Text, spans: list[Span]) -> bool:
        """Whether the cell stands for its first filler's value, and is not just words around it."""
        start, end = spans[0]
        if self._column.rolled:
            return start == 0
        return isinstance(self._sources[start, end], CellDice) and not cell.flat[:start] + cell.flat[end:].strip(OBJECT)

    def _as_a_result(self, cell: Text, text: Text) -> Text | None:
        """As one line of a result, where that differs: `50 gold. Roll again.` gives `50 gold.`"""
        if self._table.kind == "generator":
            return text.transform(lambda node: " · " if isinstance(node, Break) else node)
        if not self._repeat:
            return None
        start, end, flat = self._repeat.start, self._repeat.end, cell.flat
        if _has_words(flat[end:], []) or any(low >= start for low, _ in self._sources):
            return text
        kept = flat[:start]
        joins = _JOINS_ON.search(kept)
        return text.slice(0, len(text.flat) - (len(flat) - (joins.start() if joins else start)))


def _has_words(flat: str, except_in: list[Span]) -> bool:
    return any(
        letter.isalnum() and not any(low <= at < high for low, high in except_in) for at, letter in enumerate(flat)
    )
