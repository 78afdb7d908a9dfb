"""What a roll table and its columns are called."""

import re
from collections import Counter

from generator.model.names import without_numbering
from generator.model.tables import Column
from generator.model.text import Text, UniqueNames, slug
from generator.parse.dice import without_dice
from generator.parse.patterns import regex
from generator.parse.tables.context import Context
from generator.parse.tables.draft import Draft, DraftRow
from generator.parse.tables.senses import has, senses, worldly
from generator.parse.tables.wording import chooses_a_die
from generator.parse.vocabulary import LEFT_BY_DICE, SAYS_NOTHING

_LONGEST = 200
_LONGEST_TITLE = 40
_ONLY_SAYS_TO_ROLL = regex(
    r"roll(?: once| twice| thrice| \w+ times| on (?:the|this) (?:following )?(?:table|list)(?: below)?|:? ?\+.*)+\W*",
    re.I,
)


def clean_name(title: str) -> str:
    """`Step 2: The Far Bank (d6)` gives `The Far Bank`."""
    name = without_numbering(title[:_LONGEST])
    if (bare := without_dice(name)) != name:
        name = LEFT_BY_DICE.sub("", " ".join(bare.split()))
        name = re.sub(r"\( ?, ([^()]*)\)", _without_how_to_roll, name).replace("( ", "(")
    return " ".join(name.split()).strip(" :,/-–—")


def _without_how_to_roll(brackets: re.Match[str]) -> str:
    """For what followed the dice in `Luck (2d20, take lowest)` or `Luck (d20, by night)`."""
    return "" if chooses_a_die(senses(brackets[1])) else f"({brackets[1]})"


def table_name(draft: Draft, context: Context, has_siblings: bool) -> str:
    """`has_siblings` is for one of several that were written as one table."""
    passage = context.passage
    heading = next(filter(None, map(clean_name, (passage.heading, *passage.parents))), "Table")
    caption = "" if _ONLY_SAYS_TO_ROLL.fullmatch(context.caption) else clean_name(context.caption)
    key = clean_name(draft.key_heading.plain)
    if draft.title:
        return clean_name(draft.title) or heading
    if draft.shares_results:
        return f"{caption or heading}: {key or draft.key_heading.plain}"
    own_names = (clean_name(draft.headings[0].plain), key if draft.kind == "named die" else "")
    column = next((name for name in own_names if name.lower() not in SAYS_NOTHING), "")
    if has_siblings:
        return column or caption or heading
    is_label = context.lead == context.sentence and context.labelled and not context.instructed
    if label := caption or (clean_name(context.lead) if is_label and not _only_chooses_a_die(context.lead) else ""):
        return label
    if passage.has_result_line:  # The section's name is its generator's.
        return column if column and len(draft.headings) == 1 else f"{heading}: {column}" if column else heading
    if context.is_first or not column:
        return heading
    return column if len(draft.headings) == 1 else f"{heading}: {column}"


def _only_chooses_a_die(line: str) -> bool:
    """`2d6, take the highest` and `Roll d6 + size` say how to roll, and name nothing."""
    name = clean_name(line)
    said = senses(name)
    return name.lower().startswith("roll +") or (
        not worldly(said)
        and (has(said, "keep", "drop", "count", "die", "1") or said in ("high", "low"))
        and chooses_a_die(said)
    )


def inner_name(outer: str, row: DraftRow) -> str:
    title = clean_name(row.inner.title) if row.inner else ""
    return f"{outer}: {title if 0 < len(title) <= _LONGEST_TITLE else row.key_text.plain}"


def told_apart(named: list[tuple[str, Context]]) -> list[str]:
    """A name that a page uses twice takes the heading above it: `Spring: Weather`."""

    def longer(name: str, context: Context) -> str:
        first = name.partition(": ")[0]
        above = map(clean_name, (context.passage.heading, *context.passage.parents))
        return next((f"{heading}: {name}" for heading in above if heading and heading not in (name, first)), name)

    uses = Counter(name for name, _ in named)
    tried = [longer(name, context) if uses[name] > 1 else name for name, context in named]
    longer_uses = Counter(tried)
    return [new if longer_uses[new] < uses[old] else old for new, (old, _) in zip(tried, named, strict=True)]


def columns_of(headings: list[Text]) -> tuple[Column, ...]:
    ids = UniqueNames()

    def column(heading: Text) -> Column:
        with_unit = re.fullmatch(r"(.+?) ?\(([^\W\d_]+)\)", heading.plain)
        name, unit = with_unit.group(1, 2) if with_unit else (heading.plain, "")
        return Column(ids.claim(slug(name) or "result"), name, heading, unit)

    return tuple(map(column, headings))
