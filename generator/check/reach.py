"""Rules that were written for play, and that no printed aid shows."""

from generator.model.kit import Kit
from generator.model.list_sources import WordList, find_list_sources
from generator.model.problems import Problem
from generator.model.sections import section_at, subsections_of


def unprinted_rules(kit: Kit) -> list[Problem]:
    """A screen whose panels are not listed shows every rule."""
    settings = kit.settings
    if not settings.screen.panel or settings.screen.every_table:
        return []
    quoted = _quoted_sections(kit)
    in_use = {sheet.track for sheet in settings.sheets.sheet} | {deck.procedure for deck in settings.deck}
    listed = (source for each in settings.list for name in each.of for source in find_list_sources(kit, name))
    in_use |= {source.ref for source in listed if not isinstance(source, WordList)}
    kinds = (
        (kit.usage_dice, "usage die", 'give it a sheet with track = "{name}"'),
        (kit.procedures, "procedure", 'give it a [[deck]] with procedure = "{name}"'),
    )
    return [
        Problem(
            file=rule.file,
            line=rule.line,
            code="unprinted",
            message=f'the {kind} "{rule.name}" is on no screen panel, sheet or card',
            hint=f"In kit.toml, add it to a panel's sections, or {remedy.format(name=rule.name)}.",
            severity="warning",
        )
        for rules, kind, remedy in kinds
        for rule in rules
        if rule.ref not in in_use and section_at(kit, rule.file, rule.line).ref not in quoted
    ]


def _quoted_sections(kit: Kit) -> set[str]:
    settings = kit.settings
    panels = [panel for panel in settings.screen.panel if not panel.tables_only]
    whole = [
        *(ref for panel in panels if panel.subsections for ref in panel.sections),
        *settings.screen.player_sections,
        *(block.section for sheet in settings.sheets.sheet for block in sheet.blocks if block.kind == "rules"),
        *(ref for deck in settings.deck for ref in deck.sections),
        *(ref for deck in settings.deck for card in deck.reference for ref in card.sections),
    ]
    below = (section.ref for ref in whole if ref for section in subsections_of(kit, kit.section_names.find(ref)))
    return {*whole, *below, *(ref for panel in panels for ref in panel.sections)}
