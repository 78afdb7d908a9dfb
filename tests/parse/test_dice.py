from collections import Counter
from itertools import product

import pytest
from hypothesis import given
from hypothesis import strategies as st

from generator.parse.dice import DiceError, DiceLimitError, find_dice, parse_dice, past_limits

D4, D6, FATE = range(1, 5), range(1, 7), (-1, 0, 1)


def exploded(roll):
    """The faces of a d4 up to the first that is not a 4."""
    return next((roll[: place + 1] for place, face in enumerate(roll) if face != 4), roll)


@pytest.mark.parametrize(
    ("written", "normal", "faces", "total"),
    [
        ("D20", "1d20", [range(1, 21)], sum),
        ("d%", "1d100", [range(1, 101)], sum),
        ("3d6", "3d6", [D6] * 3, sum),
        ("2W4 + 3", "2d4+3", [D4] * 2, lambda roll: sum(roll) + 3),
        ("к6−1", "1d6-1", [D6], lambda roll: roll[0] - 1),
        ("1d6+2d4", "1d6+2d4", [D6, D4, D4], sum),
        ("d6 - d4", "1d6-1d4", [D6, D4], lambda roll: roll[0] - roll[1]),
        ("2d4x10", "2d4x10", [D4] * 2, lambda roll: sum(roll) * 10),
        ("1d4 × 1,000", "1d4x1000", [D4], lambda roll: roll[0] * 1000),
        ("1d4+1x10", "1d4x10+10", [D4], lambda roll: (roll[0] + 1) * 10),
        ("(1d4+1)*5", "1d4x5+5", [D4], lambda roll: (roll[0] + 1) * 5),
        ("d66", "d66", [D6] * 2, lambda roll: roll[0] * 10 + roll[1]),
        ("d666", "d666", [D6] * 3, lambda roll: roll[0] * 100 + roll[1] * 10 + roll[2]),
        ("d44", "d44", [D4] * 2, lambda roll: roll[0] * 10 + roll[1]),
        ("4dF", "4dF", [FATE] * 4, sum),
        ("4dF+2", "4dF+2", [FATE] * 4, lambda roll: sum(roll) + 2),
        ("4d6kh3", "4d6kh3", [D6] * 4, lambda roll: sum(sorted(roll)[1:])),
        ("4d6 drop lowest", "4d6kh3", [D6] * 4, lambda roll: sum(sorted(roll)[1:])),
        ("3d4dh", "3d4kl2", [D4] * 3, lambda roll: sum(sorted(roll)[:2])),
        ("2d6kl", "2d6kl1", [D6] * 2, min),
        ("2d6 keep highest", "2d6kh1", [D6] * 2, max),
        ("d6r1", "1d6r1", [range(2, 7)], sum),
        ("2d8rr>=7", "2d8r>=7", [D6] * 2, sum),
        ("4d6r<=2kh3", "4d6r<=2kh3", [range(3, 7)] * 4, lambda roll: sum(sorted(roll)[1:])),
        ("10-d6", "-1d6+10", [D6], lambda roll: 10 - roll[0]),
        ("2d6 × 1 000", "2d6x1000", [D6] * 2, lambda roll: sum(roll) * 1000),
        ("3d6 >= 5", "3d6>=5", [D6] * 3, lambda roll: sum(face >= 5 for face in roll)),
        ("3d6>4", "3d6>=5", [D6] * 3, lambda roll: sum(face >= 5 for face in roll)),
        ("2d4≤1+1", "2d4<=1+1", [D4] * 2, lambda roll: roll.count(1) + 1),
        ("d4!2", "1d4!2", [D4] * 3, lambda roll: sum(exploded(roll))),
        ("2d4!1", "2d4!1", [D4] * 4, lambda roll: sum(exploded(roll[:2]) + exploded(roll[2:]))),
        ("2d4!1kh", "2d4!1kh1", [D4] * 4, lambda roll: max(sum(exploded(roll[:2])), sum(exploded(roll[2:])))),
        ("2d6-2 (minimum 1)", "2d6-2 (min 1)", [D6] * 2, lambda roll: max(1, sum(roll) - 2)),
        ("d6+2, to a maximum of 6", "1d6+2 (max 6)", [D6], lambda roll: min(6, roll[0] + 2)),
        ("2d4 (at least 3) (max. 7)", "2d4 (min 3) (max 7)", [D4] * 2, lambda roll: min(7, max(3, sum(roll)))),
        ("d4 (minimum 1)", "1d4", [D4], sum),
        ("d4!2>=3", "1d4!2>=3", [D4] * 3, lambda roll: sum(face >= 3 for face in exploded(roll))),
    ],
)
def test_odds_equal_a_count_of_every_roll(written, normal, faces, total):
    dice, counted = parse_dice(written), Counter(map(total, product(*faces)))
    assert str(dice) == normal
    assert list(dice.weights.items()) == sorted(counted.items())
    assert list(dice.totals) == sorted(counted)
    assert (dice.low, dice.high) == (min(counted), max(counted))
    assert parse_dice(normal) == dice


def test_an_exploding_die_is_rolled_again_until_its_depth():
    term, faces = parse_dice("3d6!2").terms[0], iter([6, 6, 6, 2, 6, 1, 5])
    shown = term.roll(lambda _: next(faces))
    assert (list(shown), term.total(shown)) == ([6, 6, 6, 2, 6, 1], 27)
    assert (str(parse_dice("d6!")), parse_dice("d6!").high) == ("1d6!", 60)


@pytest.mark.parametrize(
    ("text", "written", "meant"),
    [
        ("2d6-2 (minimum 1) wolves", "2d6-2 (minimum 1)", "2d6-2 (min 1)"),
        ("1d4-2 grey wolves (min. 1)", "1d4-2", "1d4-2 (min 1)"),
        ("Wait 1d6-3 days, at least 1.", "1d6-3", "1d6-3 (min 1)"),
        ("1d6 plus your Wits (minimum 3)", "1d6", "1d6"),
        ("2d6 wolves, at least 3 of them lame", "2d6", "2d6"),
        ("2d6 bandits (max 4 HD)", "2d6", "2d6"),
        ("1d6 arrows per round (max 3)", "1d6", "1d6"),
    ],
)
def test_a_minimum_or_maximum_binds_only_the_dice_that_it_is_of(text, written, meant):
    assert [(match[0], str(dice)) for match, dice in find_dice(text)] == [(written, meant)]


def test_the_most_dice_allowed_have_exact_odds():
    weights = parse_dice("100d100").weights
    assert (sum(weights.values()), weights[100], weights[101], weights[102]) == (100**100, 1, 100, 5050)


@pytest.mark.parametrize(
    "text", ["999999d999999", "101d2", "d10001", "21d6kh1", "d" + "9" * 5000, "+".join(["d4"] * 11)]
)
def test_dice_past_a_limit_are_refused(text):
    with pytest.raises(DiceLimitError):
        parse_dice(text)


@pytest.mark.parametrize("text", ["", "6", "d", "0d6", "d0", "2d6kh3", "2d6dl2", "1d6+", "1d6x0"])
def test_what_is_not_dice_is_refused(text):
    with pytest.raises(DiceError):
        parse_dice(text)


def test_dice_are_found_in_prose_and_labels_are_not():
    text = "Room D7 holds 2d6gp, an odd6 word, a PDF, two d8s and 掷1d4次."
    assert [match[0] for match, _ in find_dice(text)] == ["2d6", "d8", "1d4"]


def test_a_unit_does_not_cut_the_dice_short():
    text = "d6 x 10p, 2d6x10ft and 1d4+1HP"
    assert [match[0] for match, _ in find_dice(text)] == ["d6 x 10", "2d6x10", "1d4+1"]


@given(st.text() | st.text("0123456789dDkhlF%+-x×(), ", max_size=14))
def test_any_text_is_dice_or_a_dice_error(text):
    try:
        dice = parse_dice(text)
    except DiceError:
        return
    assert (min(dice.weights), max(dice.weights)) == (dice.low, dice.high)


@pytest.mark.parametrize(
    ("cell", "rolled"),
    [
        ("2d6 +1 arrows", {"2d6": "2d6"}),
        ("2d6+1 arrows", {"2d6+1": "2d6+1"}),
        ("1d4 +1 days", {"1d4 +1": "1d4+1"}),
        ("1d8 - 20% chance of a leader", {"1d8": "1d8"}),
        ("1d8 - 20 % hostile", {"1d8": "1d8"}),
        ("1d3x rations", {"1d3": "1d3"}),
        ("1d10+20% of the hoard", {"1d10+20": "1d10+20"}),
        ("2d4 - 1 of them asleep", {"2d4": "2d4"}),
        ("1d6 - 2-in-6 are armed", {"1d6": "1d6"}),
        ("1d4 x 2.5 miles", {"1d4": "1d4"}),
        ("3d6k gp", {"3d6": "3d6"}),
        ("2d6 × 1 000 gp", {"2d6 × 1 000": "2d6x1000"}),
        ("Violet (#8800D4), or 20D020", {}),
        ("Lose 2d6! Then run.", {"2d6": "2d6"}),
        ("1d6! damage", {"1d6!": "1d6!"}),
        ("1d4 (exploding) wounds", {"1d4 (exploding)": "1d4!"}),
        ("1d4 exploding damage", {"1d4 exploding": "1d4!"}),
        ("1d4 exploding barrels", {"1d4": "1d4"}),
        ("1d6K credits", {"1d6": "1d6"}),
        ("Fails on 2d6>=8 or 1d20<5", {"2d6": "2d6", "1d20": "1d20"}),
        ("5d6>=5 hits", {"5d6>=5": "5d6>=5"}),
        ("STR 4d6, drop the lowest", {"4d6, drop the lowest": "4d6kh3"}),
        ("4d6 drop lowest + 2", {"4d6 drop lowest + 2": "4d6kh3+2"}),
        ("Luck d20 (with advantage)", {"d20 (with advantage)": "2d20kh1"}),
        ("Go 2d6, take the lower path", {"2d6": "2d6"}),
    ],
)
def test_dice_in_a_cell_leave_their_neighbours_alone(cell, rolled):
    assert {match[0]: str(dice) for match, dice in find_dice(cell)} == rolled
    assert not past_limits(cell)
