"""`rollpress deal`."""

from pathlib import Path

import click

from generator import limits
from generator.cli.common import json_option, load_kit, print_json, referee_option, region_option, source_argument


@click.command()
@source_argument
@click.option("--seed", metavar="TEXT", help="The same seed deals the same cards. Default: the kit's.")
@region_option
@click.option("--cards", type=click.IntRange(1, limits.CARDS), metavar="N", help="How many. Default: the deck's size.")
@click.option("--deck", "name", metavar="NAME", help="A deck's file name, title or source. Default: the first deck.")
@click.option("--independent", is_flag=True, help="Roll each card freely, rather than balancing the deck.")
@referee_option
@json_option
def deal(
    source: Path | None,
    seed: str | None,
    region: str | None,
    cards: int | None,
    name: str | None,
    independent: bool,
    referee: bool,
    as_json: bool,
) -> None:
    """List the cards of a deck, as `build` prints them.

    \b
    Examples:
      rollpress deal my-notes --region forest
      rollpress deal --seed spring --cards 10 --json
    """
    from generator.cli.working import describe_deal
    from generator.play.decks import deal_deck, find_deck
    from generator.play.records import deal_record

    kit = load_kit(source, referee)
    deck = find_deck(kit, name)
    if not deck.procedure:
        from generator.cli.entries import print_entry_deck

        if region:
            raise click.UsageError("This deck is not rolled, so it is the same in every region.")
        print_entry_deck(kit, deck, cards, as_json)
        return
    dealt = deal_deck(kit, deck, kit.region(region) if region else None, seed, cards, independent)
    if as_json:
        print_json(deal_record(kit, dealt))
    else:
        click.echo(describe_deal(dealt))
