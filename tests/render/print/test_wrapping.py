import pytest

from generator.model.text import Break, Text, say, styled
from generator.render.print.style import style_of
from generator.render.print.wrapping import Wrapper


@pytest.fixture(scope="module")
def wrapper(kit):
    return Wrapper(style_of(kit, None, True))


def lines_of(wrapper, text, ems):
    starts = wrapper.line_starts(text, ems)
    return [piece.plain for piece in text.pieces(list(zip(starts, [*starts[1:], len(text.flat)], strict=True)))]


def test_a_text_is_cut_between_words_whatever_markup_comes_before(wrapper):
    text = Text.of(
        say("Stop here."), " marten ", styled("b", "badger ", styled("i", "beaver")), ", otters", Break(), "elk"
    )
    assert lines_of(wrapper, text, 4.2) == ["Stop here.", "marten", "badger", "beaver,", "otters", "elk"]
    assert lines_of(wrapper, text, 40) == ["Stop here. marten badger beaver, otters", "elk"]


def test_a_word_wider_than_the_line_is_broken_and_none_of_it_is_lost(wrapper):
    lines = lines_of(wrapper, Text.of("m" * 60), 10)
    assert "".join(lines) == "m" * 60 and max(wrapper.width(Text.of(line)) for line in lines) <= 10
