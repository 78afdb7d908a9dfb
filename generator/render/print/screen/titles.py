"""Titles each panel by what it holds."""

from collections import Counter, defaultdict
from collections.abc import Callable, Sequence

from generator.aids.screen import ScreenSection
from generator.model.text import Text, say
from generator.render.print.screen.planning import PlannedPanel
from generator.words.language import colon

_SEPARATOR = " · "


def title_panels(panels: Sequence[PlannedPanel], is_listed: bool, fits: Callable[[str], bool]) -> list[Text]:
    """A listed title goes where its first section does. A page's title is used if it tells panels apart."""
    areas = [_areas(panel) for panel in panels]
    spread = Counter(topic for on_panel in areas for topic in {passage.topic for passage in on_panel})
    openers: dict[str, int] = {}
    for passage in sorted((passage for on_panel in areas for passage in on_panel), key=lambda passage: -passage.place):
        openers[passage.topic] = passage.place

    def label(topic: str, passages: list[ScreenSection], is_alone: bool) -> list[str]:
        """Ways to name one topic's passages, of which as many are used as fit."""
        if is_listed:
            return [topic] if passages[0].place == openers[topic] else [passage.name for passage in passages]
        if len(passages) == 1:
            return [topic if is_alone and spread[topic] == 1 else passages[0].name]
        if len(spread) > 1 and (spread[topic] == 1 or not is_alone):
            return [topic]
        return [passage.name for passage in passages]

    titles = []
    for on_panel in areas:
        topics = defaultdict(list)
        for passage in sorted(on_panel, key=lambda passage: passage.place):
            topics[passage.topic].append(passage)
        weights: dict[str, float] = defaultdict(float)
        for topic, passages in topics.items():
            names = label(topic, passages, len(topics) == 1)
            for name in names:
                weights[name] += sum(on_panel[passage] for passage in passages) / len(names) + (
                    is_listed and name == topic
                )
        prefix, topic = "", next(iter(topics))
        if not is_listed and len(topics) == 1 < len(spread) and topic not in weights:
            prefix = topic + colon()  # The panel is one part of a chapter.
            weights = {name.removeprefix(prefix): weight for name, weight in weights.items()}
        titles.append(_as_many_as_fit(prefix, weights, fits))
    return titles


def _areas(panel: PlannedPanel) -> dict[ScreenSection, float]:
    areas: dict[ScreenSection, float] = defaultdict(float)
    for piece in panel.pieces:
        areas[piece.unit.passage] += panel.packer.area([piece])
    return areas


def _as_many_as_fit(prefix: str, weights: dict[str, float], fits: Callable[[str], bool]) -> Text:
    """In their own order, but choosing the heaviest first."""

    def title(chosen: list[str]) -> Text:
        names = prefix + _SEPARATOR.join(name for name in weights if name in chosen)
        return Text.of(names) if len(chosen) == len(weights) else say("{names} and more", names=names)

    if fits(title(list(weights)).translated):
        return title(list(weights))
    heaviest, *others = sorted(weights, key=lambda name: -weights[name])
    chosen = [heaviest]
    for name in others:
        if fits(title([*chosen, name]).translated):
            chosen.append(name)
    return title(chosen)
