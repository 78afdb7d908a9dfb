"""The manual names everything that the code has."""

import json
import re
from typing import get_args

import click
import pytest
from msgspec import NODEFAULT, inspect

from generator import limits
from generator.cli import cli
from generator.export import schema
from generator.model.effects import Effect
from generator.model.settings import Settings
from generator.model.text import slug
from generator.parse.markdown.blocks import FIELD_KEYS
from generator.parse.rules.effect_forms import FORMS
from tests.support import ROOT

DOCS = ROOT / "docs"


def page(name):
    return (DOCS / name).read_text(encoding="utf-8")


def sections(name):
    _, *parts = re.split(r"^## (.*)$", page(name), flags=re.M)
    return dict(zip((heading.strip("`[]") for heading in parts[::2]), parts[1::2], strict=True))


def table_rows(text):
    """Each row whose first cell is code, by its first word."""
    return {match[1]: match[0] for match in re.finditer(r"^\| `([\w-]+)[^`]*` \|.*", text, re.M)}


@pytest.mark.parametrize("name", cli.commands)
def test_a_commands_options_are_exactly_those_in_the_manual(name):
    text, parameters = sections("commands.md")[name], cli.commands[name].params
    assert set(table_rows(text)) == {p.opts[0] for p in parameters if isinstance(p, click.Option)}
    everywhere = page("commands.md")
    assert all(re.search(rf"[`| ]{c}[`| ]", everywhere) for p in parameters for c in getattr(p.type, "choices", ()))


def settings_tables(kind, path=()):
    """Each table of kit.toml, by its dotted path, with its plain keys."""
    plain = []
    for field in kind.fields:
        inner, name = field.type, field.name
        if isinstance(inner, inspect.DictType):
            inner, name = inner.value_type, f"{name}.NAME"
        inner = getattr(inner, "item_type", None) or getattr(inner, "types", [inner])[0]
        if isinstance(inner, inspect.StructType):
            yield from settings_tables(inner, (*path, name))
        else:
            plain.append(field)
    yield ".".join(path) or "Top level", plain


SETTINGS = dict(settings_tables(inspect.type_info(Settings)))


@pytest.mark.parametrize("path", SETTINGS)
def test_every_setting_is_in_the_manual_with_its_default_and_choices(path):
    rows = table_rows(sections("kit-toml.md")[path])
    assert set(rows) - {"blocks"} == {field.name for field in SETTINGS[path]}
    for field in SETTINGS[path]:
        values = list(getattr(field.type, "values", ()))
        if field.default is not NODEFAULT and isinstance(field.default, str | int) and field.default != "":
            values.append(field.default)
        assert all(f"`{json.dumps(value, ensure_ascii=False)}`" in rows[field.name] for value in values), field.name


def test_the_whole_vocabulary_is_in_the_manual():
    text = page("writing.md")
    assert [form for form in FORMS if f"`{form}`" not in text] == []
    assert [key for key in FIELD_KEYS if f"{key}:" not in text.lower()] == []


def test_every_limit_is_in_the_manual():
    rows = re.findall(r"\| ([\d,]+)[ a-z]* \| `(\w+)` \|", page("limits.md"))
    stated = {name: int(number.replace(",", "")) for number, name in rows}
    assert stated == {name: value for name, value in vars(limits).items() if name.isupper()}


def test_the_json_export_is_documented():
    current, text = schema.json_schema(), sections("exports.md")["JSON"]
    assert json.loads(page("kit.schema.json")) == current
    shared = set(schema.Place.__struct_fields__)
    for name, definition in current["$defs"].items():
        row = text if name == "Effect" else re.search(rf"^\| {name} \|.*", text, re.M)[0]
        assert [key for key in definition["properties"] if f"`{key}`" not in row and key not in shared] == []
    kinds = {effect.__struct_config__.tag for effect in get_args(Effect)}
    assert set(table_rows(text)) == kinds == set(current["$defs"]["Effect"]["properties"]["kind"]["enum"])


@pytest.mark.parametrize("name", sorted(path.name for path in DOCS.glob("*.md")))
def test_links_within_the_manual_lead_somewhere(name):
    prose = re.sub(r"```.*?```|``.*?``|`[^`\n]*`", "", page(name), flags=re.S)
    for target, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", prose):
        assert (DOCS / (target or name)).exists(), target
        if anchor:
            headings = re.findall(r"^#+ (.*)", page(target or name), re.M)
            assert anchor in {slug(heading.replace(".", "")) for heading in headings}, anchor
