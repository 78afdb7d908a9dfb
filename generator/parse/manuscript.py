"""The source as its author keeps it, and which of it is for the referee alone. Each edition is read from this."""

from msgspec import structs

from generator.model.problems import Problem, SourceError, UnknownName, suggest
from generator.parse.files import SETTINGS_FILE, Source, is_covered
from generator.parse.hidden.cut import Cut, cut_hidden
from generator.parse.hidden.front import read_privacy
from generator.parse.hidden.strays import stray_settings
from generator.parse.settings import SettingsFile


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
        self.problems += self.settings_file.problems + self._idle_patterns()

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
        if not any(is_covered(name, pattern) for pattern in self.settings_file.settings.private):
            self.problems += problems
        return is_private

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
