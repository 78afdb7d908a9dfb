import pytest

from generator import limits
from tests.parse.reading import report_on


def tale(depth, slots_in_a_row, second_row=None):
    text = f"## Tale\n\n**Result:** {'[Level 1] ' * slots_in_a_row}\n\n"
    for level in range(1, depth + 1):
        cell = "w " + (f"[Level {level + 1}] " * slots_in_a_row if level < depth else "")
        text += f"## Level {level}\n\n| d2 | Word |\n|---|---|\n| 1 | {cell} |\n| 2 | {second_row or cell} |\n\n"
    return text


@pytest.mark.parametrize(
    ("text", "messages"),
    [
        (tale(limits.SLOT_DEPTH, 1), []),
        (tale(limits.SLOT_DEPTH + 1, 1), ["every result of Tale has slots more than 20 deep"]),
        (tale(limits.SLOT_DEPTH + 1, 1, second_row="end"), []),
        (tale(2, 70), []),  # 70 + 4,900 slots.
        (tale(2, 71), ["every result of Tale fills more than 5,000 slots"]),
        (tale(1, limits.SLOTS + 1), ["this cell has more than 5,000 slots and links"]),
    ],
    ids=["as deep as may be", "too deep", "may end sooner", "as many as may be", "too many", "too many in one cell"],
)
def test_slots_that_must_pass_a_limit_are_refused(tmp_path, text, messages):
    assert [problem.message for problem in report_on(tmp_path, text).problems] == messages
