"""How much input Rollpress accepts. docs/limits.md lists each of these."""

FILE_BYTES = 5_000_000
SETTINGS_BYTES = 200_000
ASSET_BYTES = 30_000_000
IMAGE_PIXELS = 80_000_000
SVG_SHAPES = 200_000
FILES = 20_000
SCREEN_PANELS = 500
NESTING = 40  # A list counts twice: once for itself, and once for its item.
EMBED_DEPTH = 10
EMBEDDED_LETTERS = 5_000_000  # Over the whole kit.
TABLE_COLUMNS = 100
SPREADSHEET_ROWS = 10_000

DICE_COUNT = 100
DICE_TERMS = 10
DICE_SPREAD = 10_000  # Dice times sides, over a whole expression.
KEEP_COUNT = 20
KEEP_SIDES = 100
EXPLOSIONS = 9  # Further rolls of one exploding die.
PICK_SPREAD = 1_000  # Numbers in a range that a cell picks from.

REROLL_DEPTH = 100
SLOTS = 5_000
SLOT_DEPTH = 20
STEPS_IN_A_RUN = 500
PROCEDURE_STEPS = 30
PROCEDURE_STATES = 5_000
LOOPING_DRAWS = 100
CARDS = 10_000
EXPORTED_CARDS = 2_000
LIST_ROWS = 10_000
ROLLS = 100_000
