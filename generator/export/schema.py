"""The shape of kit.json. It is apart from the models so that it changes only with `VERSION`.

Every string is plain text. Odds are exact fractions, such as "1/5". A `ref` is `file#id`.
"""

from typing import Any, Literal

import msgspec
from msgspec import Struct

VERSION: Literal[1] = 1
Range = tuple[int, int]


class Effect(Struct, omit_defaults=True):
    kind: Literal[
        "stop",
        "check",
        "modify",
        "again",
        "addmark",
        "replace",
        "shift",
        "setvalue",
        "advance",
        "nexttry",
        "goto",
        "stepdie",
        "reset",
    ]
    sentence: str
    label: str | None = None
    table: str | None = None
    amount: int | None = None
    mark: str | None = None
    rows: list[int] | None = None
    result: str | None = None
    column: str | None = None
    ladder: list[str] | None = None
    value: int | str | None = None
    counter: str | None = None
    dice: str | None = None
    die: str | None = None
    holders: int | None = None
    next_run: bool = False
    per_try: bool = False


class Draw(Struct, omit_defaults=True):
    table: str
    column: str | None = None
    times: int = 1
    times_dice: str | None = None
    dice: str | None = None
    modifier: int = 0
    distinct: bool = False
    ignoring: list[int] = []


class CellRoll(Struct, omit_defaults=True):
    column: str
    label: str
    dice: str | None = None
    options: list[int | str] | None = None
    table: str | None = None
    draw: Draw | None = None
    article: str | None = None


class Column(Struct):
    id: str
    name: str
    unit: str


class Row(Struct):
    row: int
    line: int
    ranges: list[Range]
    odds: str
    cells: dict[str, str]
    rolls: list[CellRoll]
    effects: list[Effect]
    links: list[str]
    repeats: int
    repeats_skip_self: bool
    pieces: dict[str, list[str | int]] = {}
    follow_ups: list[Draw] = []
    offers: list[Draw] = []


class Place(Struct):
    ref: str
    id: str
    name: str
    file: str
    line: int


class Table(Place):
    region: str | None
    dice: str
    columns: list[Column]
    rows: list[Row]
    kind: Literal["record", "separate", "choice", "generator"] = "record"
    chosen: bool = False
    several: Draw | None = None


class Entry(Struct):
    id: str
    name: str
    starts_at: str
    dice: str | None
    ranges: list[Range]
    odds: str


class Procedure(Place):
    steps: list[str]
    entries: list[Entry]


class Mark(Place):
    text: str
    effects: list[Effect]


class Tint(Struct):
    table: str
    favoured: list[int]
    exact: dict[int, str]
    held: list[int]
    others_keep: str


class Region(Place):
    axis: str
    note: str
    tints: list[Tint]


class UsageDie(Place):
    sizes: list[int]
    shrinks_on: list[int]
    empty: str


class Block(Struct, omit_defaults=True):
    kind: str
    line: int
    text: str = ""
    header: list[str] = []
    rows: list[list[str]] = []
    tables: list[str] = []
    blocks: list["Block"] = []


class Section(Place):
    level: int
    blocks: list[Block]


class Page(Struct):
    file: str
    title: str
    sections: list[Section]
    notes: list[Block]


class Kit(Struct):
    version: Literal[1]
    title: str
    subtitle: str
    language: str
    credits: list[str]
    tables: list[Table]
    procedures: list[Procedure]
    marks: list[Mark]
    regions: list[Region]
    usage_dice: list[UsageDie]
    pages: list[Page]


def json_schema() -> dict[str, Any]:
    return {"$schema": "https://json-schema.org/draft/2020-12/schema", **msgspec.json.schema(Kit)}


if __name__ == "__main__":
    print(msgspec.json.format(msgspec.json.encode(json_schema())).decode())
