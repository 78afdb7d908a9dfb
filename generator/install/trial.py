"""A step of `rollpress setup`: lays out a line of text, to show that Pango works and not only that it is there."""

import sys


def _main() -> None:
    try:
        from generator.render.print.engine import Engine

        Engine(()).lay_out("<p>Rollpress</p>", "")
    except (OSError, AttributeError) as error:  # A library is missing, or is too old to have a function.
        sys.exit(f"Pango does not run on this machine: {error}")


if __name__ == "__main__":
    _main()
