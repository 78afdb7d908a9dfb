"""A deck made from a table, sections or pages, as `rollpress deal` lists it."""

import click

from generator.aids.entry_decks import entry_deck
from generator.aids.entry_records import deck_record
from generator.cli.common import print_json
from generator.cli.terminal import printable, styled, title
from generator.model.kit import Kit
from generator.model.settings import Deck


def print_entry_deck(kit: Kit, deck: Deck, most: int | None, as_json: bool) -> None:
    shared, entries = entry_deck(kit, deck)
    record = deck_record(shared, [entry for entry in entries if entry.number][:most])
    if as_json:
        print_json(record)
        return
    lines = [title(record["title"])]
    for card in record["cards"]:
        name = " ".join(filter(None, [card["roll"] and f"({card['roll']})", card["title"]]))
        fields = (f"{field['label']}: {field['value']}".removeprefix(": ") for field in card["fields"])
        below = [card["subtitle"], " · ".join(fields), *card["text"].split("\n")]
        lines += ["", styled(f"Card {card['number']} ", "cyan", bold=True) + styled(printable(name), bold=True)]
        lines += (f"    {printable(line)}" for line in below if line)
    click.echo("\n".join(lines))
