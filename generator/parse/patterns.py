"""Regular expressions that are compiled on first use. A kit needs few of them, and all would slow every start."""

import re
from typing import cast


class _Uncompiled:
    def __init__(self, pattern: str, flags: int) -> None:
        self.pattern, self._flags = pattern, flags

    def __getattr__(self, name: str) -> object:
        """Reached once for each method, which is then kept."""
        method = getattr(re.compile(self.pattern, self._flags), name)
        setattr(self, name, method)
        return method


def regex(pattern: str, flags: int = 0) -> re.Pattern[str]:
    """Call its own methods: the functions of `re` do not accept it."""
    return cast(re.Pattern[str], _Uncompiled(pattern, flags))
