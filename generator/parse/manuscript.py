"""The source as its author keeps it, and which of it is for the referee alone. Each edition is read from this."""

import re
from collections.abc import Iterator
from typing import Any

from msgspec import structs, to_builtins

from generator.model.problems import Problem, SourceError, UnknownName, suggest
from generator.parse.files import SETTINGS_FILE, Source, is_covered
from generator.parse.hidden.cut import Cut, cut_hidden, shown_to_players
from generator.parse.hidden.front import read_privacy
from generator.parse.hidden.strays import stray_settings
from generator.parse.patterns import regex
from generator.parse.settings import SettingsFile

# GitHub shows front matter, so some keep it in a comment.
_OPENING_COMMENT = regex(r"\s*(?:<!--|%%)(.*?)(?:-->|%%)", re.S)
_FRONT_MATTER = regex(r"\A\s*---\n.*?^---$", re.S | re.M)


def _is_all_secret(cut: Cut) -> bool:
    """A page whose one top heading is secret. Its file name or title would give it away."""
    if not cut.secret_lines:
        return False
    public, whole = (_FRONT_MATTER.sub("", text).strip("\0 \t\n") for text in (cut.for_players, cut.for_referee))
    return not public and whole.startswith("#")


def _read_commented_privacy(name: str, comment: str) -> tuple[bool, list[Problem]] | None:
    """Only a setting that can be read counts, since `<!-- draft: finish this -->` is a note."""
    is_private, problems = read_privacy(name, comment)
    is_plain = is_private and all(problem.severity == "warning" for problem in problems)
    return (True, problems) if is_plain else None


def _strings(value: Any) -> Iterator[str]:
    if isinstance(value, str):
        yield value
    elif isinstance(value, dict | list | tuple):
        for inner in value.values() if isinstance(value, dict) else value:
            yield from _strings(inner)


class Manuscript:
    def __init__(self, source: Source) -> None:
        self.source = source
        self.problems: list[Problem] = []
        self.written: dict[str, str] = {}  # Each text file as it was typed.
        for name in [*source.markdown_files, *([SETTINGS_FILE] if SETTINGS_FILE in source.paths else [])]:
            try:
                self.written[name] = source.text(name)
            except SourceError as error:
                self.problems += error.problems
        self.settings_file = SettingsFile(self.written.get(SETTINGS_FILE, ""))
        self.problems += self.settings_file.problems + self._idle_patterns() + self._hidden_in_labels()

        self.pages = {name: cut_hidden(name, text) for name, text in self.written.items() if name != SETTINGS_FILE}
        self.problems += [problem for cut in self.pages.values() for problem in cut.problems]
        self.settings_texts = {text: self._cut_setting(text) for text in self.settings_file.settings.markdown()}
        self._private_pages = {name for name, cut in self.pages.items() if self._asks_for_privacy(name, cut)}
        self.public_source = source.without(self._is_private)
        self.private_files = source.paths.keys() - self.public_source.paths

    def _is_private(self, name: str) -> bool:
        """A symlink is as private as the file that it leads to."""
        patterns = self.settings_file.settings.private
        names = {name, self.source.real_name(name)} if patterns else set()
        return name in self._private_pages or any(is_covered(each, pattern) for each in names for pattern in patterns)

    @property
    def has_two_editions(self) -> bool:
        cuts = [*self.pages.values(), *self.settings_texts.values()]
        return bool(self.private_files) or any(cut.for_players != cut.for_referee for cut in cuts)

    def unheeded_settings(self) -> list[Problem]:
        return stray_settings(self.source, list(self.public_source.paths))

    def _asks_for_privacy(self, name: str, cut: Cut) -> bool:
        """Asks with and without comments: one may stand above the front matter, or may have swallowed part of it."""
        is_private, problems = read_privacy(name, cut.for_referee)
        if not is_private and cut.for_referee != self.written[name] and self.written[name].startswith(("---", "+++")):
            is_private, problems = read_privacy(name, self.written[name])
        if not is_private and (comment := _OPENING_COMMENT.match(self.written[name])):
            is_private, problems = _read_commented_privacy(name, comment[1]) or (is_private, problems)
        if not any(is_covered(name, pattern) for pattern in self.settings_file.settings.private):
            self.problems += problems
        return is_private or _is_all_secret(cut)

    def _hidden_in_labels(self) -> list[Problem]:
        """Titles and labels are not Markdown, so they would be printed with whatever they hide."""
        settings = self.settings_file.settings
        labels = set(_strings(to_builtins(settings))) - set(settings.markdown())
        message = "this setting is printed as it is typed, so it cannot hold a comment or a secret"
        hint = "Take that out. In kit.toml, a comment starts with # outside the quotes."
        return [
            Problem(SETTINGS_FILE, self.settings_file.line_holding(label.split("\n")[0]), "private", message, hint)
            for label in sorted(labels)
            if shown_to_players(label) != label
        ]

    def _cut_setting(self, text: str) -> Cut:
        cut = cut_hidden(SETTINGS_FILE, text)
        for problem in cut.problems:
            words = text.split("\n")[problem.line - 1]
            self.problems.append(structs.replace(problem, line=self.settings_file.line_holding(words)))
        return cut

    def _idle_patterns(self) -> list[Problem]:
        """A pattern that covers nothing is probably misspelt, and what it was meant for would be published."""
        names = [*self.source.paths, *self.source.outside]
        return [
            UnknownName(f'no file matches "{pattern}"', suggest(pattern, names)).at(
                SETTINGS_FILE, self.settings_file.line_of("private", pattern)
            )
            for pattern in self.settings_file.settings.private
            if not any(is_covered(name, pattern) for name in names)
        ]
