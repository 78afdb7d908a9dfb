"""The ways to say how columns are rolled, as patterns of senses (see `senses.py`), each under an example."""

# ruff: noqa: E501 (a pattern is easier to read on one line)

from generator.model.tables import TableKind

_ROLL = r"(?:roll|reroll|die|dice|times|random)"
_EACH_COLUMN = r"(?:each|all|per|1 times a)(?: of)?(?: the)?(?: this)?(?: [0-9]+)?(?: x)? (?:columns?|parts?|tables)\b(?! of (?:a |the )?x)"
_WORD = r"(?:(?!,|and|but)\S+ )"  # Any word of the same clause.
_IN_A_CASE = r"(?:in|on|for|at|when|if|by)"

# The examples are of a table whose columns are Mood and Goal.
SAYINGS: dict[TableKind, dict[str, str]] = {
    "record": {
        "Use the whole row": r"\b(?:whole|same|1|that) (?:x )?row\b|\bread (?:the|a) row\b|\bthe row you roll",
        "Each row is one person": r"\b(?:each|a|1) row (?:is|tell|has|x)\b(?! (?:not|apart))",
        "Read across": rf"\b(?:read|keep) {_WORD}{{0,3}}across\b(?! to)|\bacross (?:the|a) row\b",
        "The columns go together": rf"\b(?:row|entry|columns|parts) {_WORD}{{0,4}}together\b|\btogether (?:to|by|with|in|become) (?:a |the )?row",
        "One roll gives both": rf"\b(?:1|same) (?:roll|die|dice)\b(?! (?:for|on|in|from|to) each| each| per| apart) {_WORD}{{0,4}}(?:all|each|whole)\b(?! x)",
        "Roll once for everything": r"\b1 times (?:for|and (?:read|keep)) (?:all|whole|the whole)\b",
        "Keep to the same roll": r"\bsame (?:a |the |1 )?(?:roll|die|dice)\b|\bsame result (?:for|in|on) (?:all|each)",
        "A d6 covers all columns": r"\b(?:roll|dice) (?:x|has|choose) (?:all|each) (?:the )?columns?",
        "Use both columns": rf"(?:^|, |and |not )(?:read|keep) {_EACH_COLUMN}(?! (?:apart|become|with|on the apart))",
    },
    "separate": {
        "Roll for each column": rf"\b(?:{_ROLL}|choose|1)\b (?:{_WORD}{{0,3}}(?:(?:for|on|in|from|to|with|across|under) |(?=per |1 times a )))?{_EACH_COLUMN}",
        "d6 (each column)": rf"(?:^|, |dice ){_EACH_COLUMN}(?: ,|$)|^dice ,? ?each",
        "Every column takes a roll": rf"{_EACH_COLUMN} {_WORD}{{0,5}}(?:{_ROLL}|apart(?! x)|table)\b",
        "For each column, roll": rf"\b(?:for|on|in) {_EACH_COLUMN} , {_WORD}?{_ROLL}",
        "The columns are unrelated": rf"\b(?:(?<!has a )columns?|parts?|name (?:and|,) (?:a |the )?name|entry|them|row|each(?! x| name| you)) {_WORD}{{0,5}}apart\b(?! (?:column|part|for each (?:x|name)|x|name))",
        "Make a fresh roll for the goal": rf"\bapart (?:{_ROLL}|tables?) (?:for|per|on) (?:each|all|the)(?: columns?| parts?| name|$| ,)",
        "Roll them separately": rf"(?<!x )(?<!each you )\b{_ROLL} (?:them |each )?apart(?: ,|$)",
        "One die to a column": rf"\b(?:1|a) {_ROLL} (?:to|in) (?:a|each) column|\beach (?:die|roll) (?:to|in|on) (?:the|a) (?:apart )?column|\bcolumn by column|\b(?:times|roll) become (?:is )?columns",
        "Roll on both": rf"\b{_ROLL} (?:1 )?(?:(?:for|on|in|from) )?(?:each|all)(?: [0-9]| of (?:them|the [0-9]|this))?(?: ,|$| and)|\b(?:roll|choose) 1 of each$",
        "Roll again for the next column": rf"\b{_ROLL}\b.* (?:other|another) (?:column|part)\b|\btimes\b.* apart column",
        "Roll left, then right": r"\b(?:left|first (?:column|part))\b.* then .*\b(?:right|another|other)\b|\broll from the left\b.* roll from the right",
        "Roll from left to right": rf"\b(?:{_ROLL}|columns) {_WORD}{{0,3}}(?:from )?left to right|\btimes\b.* column to the right",
        "Once for the mood, once for the goal": rf"\b(?:1 times|1|first)(?: {_ROLL})? (?:for|from|on) (?:the |a )?(?:name|column|first|left)\b.*\b(?:1 times|1|again|reroll|another|other|then)(?: {_ROLL})? (?:for|from|on)\b",
        "Mix and match": r"\bmix\b(?! is x)|\bany name\b.* any name\b",
        "These are two tables": r"\b(?:apart|[2-9]) tables\b",
    },
    "choice": {
        "Pick a column": r"\b(?:choose|which|fitting|either|only 1)(?: a| the| 1| of the)?(?: x| right)? (?:column|part)\b|\b1 of the (?:[0-9] )?columns",
        "The column for the season": r"\bcolumn (?:for|of|that|which|fitting|depend|with|by|keep|you)\b|\bcolumns? (?:is )?(?:depend|(?:x |choose )?by)\b",
        "Each realm has its own column": r"\bapart (?:column|part)\b|\beach x has a column|\bapart x (?:read|has) apart columns",
        "Each column is a realm": r"\beach column is (?:for )?a (?:apart )?x|\bfitting columns",
        "Look under the realm": rf"\b(?:(?:read|{_ROLL}) {_WORD}{{0,2}}under|across to|(?:read|keep) the (?:entry|result|part) for) (?:the|which)\b",
        "Consult the current realm": r"^read the (?:fitting x$|x at the high\b)|^roll (?:dice )?by x$",
        "Roll in that column": rf"\b(?:read|roll|dice|choose|in|on|under|arithmetic|x) {_WORD}{{0,2}}(?:the|that|1|a) (?:x )*column\b(?! (?:has|shows|tell|is|x))",
        "Roll on Mood or Goal": rf"\b(?:read|choose|{_ROLL}) {_WORD}{{0,3}}name (?:column )?(?:{_IN_A_CASE} (?:the |a |x )+)?(?:, name )*(?:, )?or (?:the |on |for |under )*name\b",
        "Use Mood in town and Goal at sea": rf"\b(?:read|roll on|keep) (?:the )?name (?:column )?{_IN_A_CASE} .*\bname (?:column|{_IN_A_CASE}|otherwise)\b",
        "Use the left column in town, the right at sea": rf"\b(?:left (?:column|part)|read the left)\b.*\bright\b|\bread the first column {_IN_A_CASE}\b.*\b(?:another|other)\b|\bname (?:, )?(?:roll|read) (?:on )?(?:the )?left\b",
        "Pick a realm, then roll": r"^(?:first ,? ?)?choose (?:a|the) x (?:first )?(?:, |and |then )+roll(?: a)?(?: dice)?$",
    },
}
