"""The arithmetic that authors write in TeX between dollar signs, as Markdown that reads the same."""

import re

from generator.parse.patterns import regex

# It holds a command, a power or an equals sign, so that "$5 or $10" stays money.
_FORMULA = regex(r"(?<![\\$\w])(\$\$\s*|\$(?!\s))((?=[^$]*[\\^=])[^$`]{1,300}?)(?:\s*\$\$|(?<!\s)\$(?!\d))")
_CODE = regex(r"(`++[^`]*+`++)")
_SIGNS = {"times": "×", "div": "÷", "cdot": "·", "pm": "±", "le": "≤", "leq": "≤", "ge": "≥", "geq": "≥", "ne": "≠",
          "neq": "≠", "approx": "≈", "to": "→", "rightarrow": "→", "leftarrow": "←", "infty": "∞", "sqrt": "√",
          "min": "min", "max": "max", "left": "", "right": "", "quad": " ", ",": " ", ";": " ", " ": " ",
          "%": "%"}  # fmt: skip
_COMMAND = regex(r"\\([a-zA-Z]+|.)")
_WORDS = regex(r"\\(?:text\w*|math\w+|operatorname)\{([^{}]*)\}")
_FRACTION = regex(r"\\[dt]?frac\{([^{}]*)\}\{([^{}]*)\}")
_POWER = regex(r"\^(?:\{([^{}\s]+)\}|(\w))")


def with_plain_formulas(source: str) -> str:
    """Code is left alone."""
    pieces = _CODE.split(source)
    pieces[::2] = [_FORMULA.sub(_plain, piece) for piece in pieces[::2]]
    return "".join(pieces)


def _plain(formula: re.Match[str]) -> str:
    """One with anything that is not known here is left as it was typed, so that it never says something else."""
    text = _POWER.sub(lambda power: f"^{power[1] or power[2]}^", _WORDS.sub(r"\1", formula[2]))
    text = _FRACTION.sub(_divided, text)
    if "{" in text or any(name not in _SIGNS for name in _COMMAND.findall(text)):
        return formula[0]
    return _COMMAND.sub(lambda command: _SIGNS[command[1]], text).replace("*", "\\*")


def _divided(fraction: re.Match[str]) -> str:
    """After a whole number it makes a mixed one. It is in brackets where it would run into another term."""
    divided = "/".join(part if part.isalnum() else f"({part})" for part in fraction.groups())
    before, after = fraction.string[: fraction.start()].rstrip(), fraction.string[fraction.end() :]
    if before[-1:].isdigit() and divided.replace("/", "").isdigit():
        return divided if fraction.string[fraction.start() - 1] == " " else f" {divided}"
    return f"({divided})" if before.endswith(("/", "\\div")) or after[:1].isalnum() or after[:1] == "^" else divided
