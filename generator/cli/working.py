"""Rolls and cards as text for the terminal."""

from generator.cli.problems import printable
from generator.model.kit import Kit
from generator.play.deal import Deal


def describe_deal(kit: Kit, deal: Deal) -> str:
    return "\n".join(printable(f"{c.number} {[v.title for v in c.readings[0].visits]}") for c in deal.cards)
