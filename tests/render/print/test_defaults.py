"""A kit with no kit.toml gets aids that can be played from."""

import pytest

from tests import pdfs
from tests.support import write_files

RULES = """# Delve
Rolls in order: Tunnel, Dweller

| Entry | Chance | Starts at |
|---|---|---|
| Explore | Every turn | Tunnel |
| Rest | 2 in 6 | Dweller |

# Tunnel
| d4 | Tunnel | Then |
|---|---|---|
| 1-3 | Dry passage | |
| 4 | Green lights | mark Wet; roll again |

# Dweller
| d4 | Dweller | Number |
|---|---|---|
| 1-2 | Troll | 7 |
| 3-4 | Bats | 3d6 |

# Wet
Your torch gutters.

# Torch
- Sizes: d8, d6, out
- Shrinks on: 1-2
"""


@pytest.fixture(scope="module")
def printed(tmp_path_factory):
    folder = tmp_path_factory.mktemp("defaults")
    return pdfs.built(write_files(folder / "kit", {"a.md": RULES}), folder / "out", "screen", "sheets", "deck")


@pytest.mark.parametrize(
    ("aid", "phrases"),
    [
        ("screen", ["Rest 2 in 6 Dweller", "Dry passage", "Your torch gutters", "On 1–2 it shrinks one size"]),
        ("sheets", ["On 1–2 it shrinks one size"]),
        ("deck", ["Tunnel 4: Green lights. It is Wet.", "Troll Number 7", "applies only if you started from Tunnel"]),
    ],
)
def test_nothing_that_play_needs_is_left_out(printed, aid, phrases):
    assert not pdfs.missing(pdfs.assert_sound(printed / f"{aid}.pdf"), phrases)
