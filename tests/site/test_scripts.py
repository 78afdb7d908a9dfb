"""Linking ES modules into scripts that run from a file."""

import pytest

from generator.model.problems import SourceError
from generator.render.site.scripts import Scripts
from generator.resources import TEMPLATES
from tests.support import write_files


def test_a_linked_script_keeps_its_line_numbers():
    source = (TEMPLATES / "site/script/load.js").read_text("utf-8").splitlines()
    linked = Scripts(None).files()["assets/script/load.js"].decode().splitlines()
    assert linked.index("function load(path) {") == source.index("export function load(path) {")


@pytest.mark.parametrize(
    ("text", "line", "message"),
    [
        ("\nexport default 1;", 2, "cannot be linked"),
        ('// A comment.\n\nimport { a } from "./missing.js";', 3, "no script called missing.js"),
        ('import "./dom.js";', 1, "import each other"),
    ],
)
def test_what_cannot_be_linked_is_reported_on_its_line(tmp_path, text, line, message):
    with pytest.raises(SourceError) as raised:
        Scripts(write_files(tmp_path, {"site/script/dom.js": text})).files()
    [problem] = raised.value.problems
    assert problem.file.endswith("dom.js") and problem.line == line and message in problem.message


def test_words_take_named_values_and_plurals(visit, site):
    said = visit(site / "index.html").evaluate("""async () => {
      const { t, tn } = await rollpress.import(["words"]);
      const cards = (count) => tn("{count} card", "{count} cards", { count });
      return [t("Remove {name}", { name: "$& {name}" }), cards(1), cards(0)];
    }""")
    assert said == ["Remove $& {name}", "1 card", "0 cards"]
