"""A stat block written as YAML for Obsidian's Fantasy Statblocks, as the Markdown that says the same."""

import re
from collections.abc import Iterator
from typing import Any

from msgspec import structs

from generator.model.pages import Block, Heading, Prose, Table
from generator.model.text import Node, Text, say, styled
from generator.parse.markdown.spans import IMAGE_SUFFIXES
from generator.words.language import message

# These steer the plugin, and it does not show them.
_SETTINGS = {"name", "monster", "creature", "extends", "layout", "statblock", "columns", "columnwidth", "columnheight",
             "forcecolumns", "dice", "render", "bestiary", "source", "image", "note", "modifier"}  # fmt: skip
_KIND = ("size", "type", "subtype")
# The plugin's labels for a list of six `stats`.
_SCORES = (message("STR"), message("DEX"), message("CON"), message("INT"), message("WIS"), message("CHA"))
# The labels of the plugin's own keys, which are English in any kit. Other keys are the author's words.
_PLUGIN_LABELS = {
    *_SCORES, message("AC"), message("HP"), message("Hit dice"), message("Speed"), message("Saves"), message("Skills"),
    message("Damage vulnerabilities"), message("Damage resistances"), message("Damage immunities"),
    message("Condition immunities"), message("Senses"), message("Languages"), message("CR"), message("Gear"),
    message("Initiative"), message("Spells"), message("Actions"), message("Bonus actions"), message("Reactions"),
    message("Legendary actions"), message("Mythic actions"), message("Lair actions"), message("Regional effects"),
}  # fmt: skip
_ABILITIES = (message("Strength"), message("Dexterity"), message("Constitution"), message("Intelligence"),
              message("Wisdom"), message("Charisma"))  # fmt: skip
_LABELS = {"skillsaves": "Skills"}
_WORDS = ("desc", "description", "text", "effect")


def name_of(fields: dict[str, Any]) -> str:
    return next((words_of(fields[key]) for key in ("name", "monster", "creature") if fields.get(key)), "")


def as_markdown(fields: dict[str, Any]) -> str:
    """Any game's keys are shown, in the order written: short values as labelled lines, and lists under headings."""
    fields = {key: value for key, value in fields.items() if words_of(value)}
    image = words_of(fields.get("image", "")).strip("![]")
    kind = " ".join(words_of(fields.pop(key)) for key in _KIND if key in fields)
    kind = ", ".join(filter(None, [kind, words_of(fields.pop("alignment", ""))]))
    if "hp" in fields and "hit_dice" in fields:
        fields["hp"] = f"{words_of(fields['hp'])} ({words_of(fields.pop('hit_dice'))})"
    opening = [f"![[{image}|120]]" if image.lower().endswith(IMAGE_SUFFIXES) else "", f"*{kind}*" if kind else ""]
    stats: list[str] = []
    features: list[str] = []
    for key, value in fields.items():
        if key.lower() in _SETTINGS:
            continue
        if key == "stats" and isinstance(value, list) and len(value) == len(_SCORES):
            stats.append(_scores([words_of(score) for score in value]))
        elif isinstance(value, list) and (key == "spells" or any(map(_is_feature, value))):
            features += [*([] if key == "traits" else [f"###### {label_of(key)}"]), *_features(value)]
        elif key.lower() in _WORDS or key.endswith("_description"):
            features.append(words_of(value))
        else:
            stats.append(f"**{label_of(key)}:** {_bonuses(value) if key.endswith('saves') else words_of(value)}")
    return "\n\n".join(filter(None, [*opening, *stats, *features]))


def with_translatable_labels(block: Block) -> Block:
    """For each block that was read from `as_markdown`."""
    if isinstance(block, Heading):
        return structs.replace(block, text=_translatable(block.text.plain) or block.text)
    if isinstance(block, Table) and block.header:
        cells = tuple(_translatable(cell.plain) or cell for cell in block.header.cells)
        return structs.replace(block, header=structs.replace(block.header, cells=cells))
    if isinstance(block, Prose) and block.text.opens_with("strong"):
        label, value = Text(block.text.nodes[:1]).plain.removesuffix(":"), Text(block.text.nodes[1:])
        if label != Text(block.text.nodes[:1]).plain:
            value = value.transform(_with_translatable_abilities) if label == "Saves" else value
            return structs.replace(block, text=styled("strong", _translatable(label) or label, say(":")) + value)
    return block


def _translatable(label: str) -> Text | None:
    return say(label) if label in _PLUGIN_LABELS else None


def _with_translatable_abilities(node: Node) -> Node | Text:
    if not isinstance(node, str):
        return node
    return Text.of(*(say(part) if part in _ABILITIES else part for part in re.split(r"(\w+)", node)))


def label_of(key: str) -> str:
    """`hit_dice` gives `Hit dice`, and `ac` gives `AC`."""
    words = _LABELS.get(key, key.replace("_", " "))
    return words.upper() if len(words) <= 2 else words[0].upper() + words[1:]


def words_of(value: Any) -> str:
    if isinstance(value, dict):
        return ", ".join(f"{label_of(str(key))} {words_of(inner)}" for key, inner in value.items())
    if isinstance(value, list):
        return ", ".join(filter(None, map(words_of, value)))
    return " ".join(str(value or "").split())


def _is_feature(item: Any) -> bool:
    return isinstance(item, dict) and ("name" in item or any(key in item for key in _WORDS))


def _features(items: list[Any]) -> Iterator[str]:
    for item in items:
        if not isinstance(item, dict):
            yield words_of(item)
        elif _is_feature(item):
            name = words_of(item.get("name", "")).rstrip(".")
            words = [words_of(item[key]) for key in _WORDS if key in item]
            others = {key: value for key, value in item.items() if key not in ("name", *_WORDS)}
            yield " ".join(filter(None, [f"***{name}.***" if name else "", *words, words_of(others)]))
        else:
            yield from (f"{key}: {words_of(value)}" for key, value in item.items())


def _scores(scores: list[str]) -> str:
    cells = [f"{n} ({(int(n) - 10) // 2:+d})" if n.isdecimal() and len(n) < 4 else n for n in scores]
    rows = (f"| {' | '.join(row)} |" for row in (_SCORES, ["---"] * len(cells), cells))
    return "\n".join(["<!-- The line above is no caption. -->", *rows])


def _bonuses(value: Any) -> str:
    """`- dexterity: 5` is shown as `Dexterity +5`."""
    if isinstance(value, list):
        return ", ".join(map(_bonuses, value))
    if isinstance(value, dict):
        return words_of({key: f"+{n}" if str(n).isdecimal() else n for key, n in value.items()})
    return words_of(value)
