"""Where the package's own files are: inside it in a wheel, beside it in a checkout."""

from pathlib import Path

PACKAGE = Path(__file__).parent
_DATA = PACKAGE / "data" if (PACKAGE / "data").is_dir() else PACKAGE.parent

TEMPLATES = _DATA / "templates"
BUNDLED_KIT = _DATA / "content"
MANIFEST = ".rollpress.json"
