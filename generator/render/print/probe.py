"""Whether this machine can make PDFs."""

import contextlib
import io
from functools import cache


@cache
def has_pango() -> bool:
    try:
        with contextlib.redirect_stdout(io.StringIO()):  # WeasyPrint prints advice of its own.
            import generator.render.print.engine  # noqa: F401
    except OSError:
        return False
    return True
