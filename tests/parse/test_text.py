"""Typed text, and the HTML that it becomes."""

import pickle

from hypothesis import given
from hypothesis import strategies as st

from generator.model.text import Blank, DiceText, Text, say, styled
from generator.parse.markdown.inline import InlineReader
from generator.render.html import Links, writing_html
from generator.render.templates import environment
from tests.parse.reading import as_html

SAMPLE = InlineReader("a.md").read("**2d6 *wolves* and** [a <b>bear</b>](b.md)<br>![x](x.png) `1-3`[^n] & so", 1)


@given(st.lists(st.integers(0, len(SAMPLE.flat)), min_size=2, max_size=6).map(sorted))
def test_pieces_hold_what_their_places_held(places):
    spans = list(zip(places[::2], places[1::2], strict=False))
    assert [piece.flat for piece in SAMPLE.pieces(spans)] == [SAMPLE.flat[start:end] for start, end in spans]


def test_emphasis_goes_on_around_a_slice():
    assert as_html(SAMPLE.slice(7, 12)) == "<strong><em>ves</em> a</strong>"


def test_a_change_reaches_into_emphasis_and_phrases():
    text = say("Meet {what}.", what=SAMPLE.slice(0, 10)).transform(lambda n: Blank(3) if isinstance(n, DiceText) else n)
    assert as_html(text) == 'Meet <strong><span data-blank="3"></span> <em>wolves</em></strong>.'


def test_a_phrase_agrees_with_its_count_and_its_arguments_stay_words():
    said = [say("{count} {name}", "{count} {name}s", count=count, name="<{x}>") for count in (1, 2)]
    assert [as_html(text) for text in said] == ["1 &lt;{x}&gt;", "2 &lt;{x}&gt;s"]


def test_text_survives_a_trip_to_another_process():
    assert {pickle.loads(pickle.dumps(SAMPLE)): True}[SAMPLE]


def test_templates_print_text_in_the_new_way_and_the_old():
    source = '{{ t }} {{ t | safe }} {{ t.html | safe }} {{ _("A {b}", b=t) }} {{ ngettext("a", "{count} <", 2) }}'
    with writing_html(Links()):
        shown = environment(None).from_string(source).render(t=styled("em", Text.of("<")))
    assert shown == "<em>&lt;</em> " * 3 + "A <em>&lt;</em> 2 &lt;"
