"""The grammar of an order: how it opens, and the parts that may follow."""

# ruff: noqa: E501 (a pattern is easier to read on one line)

from generator.model.text import OBJECT
from generator.parse.rules import phrases as p
from generator.parse.rules.phrases import A_TABLE, SOME_DICE
from generator.parse.vocabulary import FACES, any_case

BETWEEN = r"([0-9]{1,2})[-–]([0-9]{1,2})"
_NUMBER_WORDS = "|".join(sorted(p.NUMBERS, key=len, reverse=True))
_COUNT = rf"(?:(?:an? )?{SOME_DICE}+|\({SOME_DICE}+\)(?= times)|(?:{p.ANOTHER}|[0-9]{{1,2}}[-–][0-9]{{1,2}}|[0-9]{{1,4}}|{_NUMBER_WORDS})(?:\b|(?=x\b)))"
_KINDS = rf"(?: (?:{p.MORE}))?(?P<different> (?:{p.DIFFERENT}))?(?: (?:{p.MORE}))?"
_SIGNED = r"(?P<sign>[-+−–]?) ?(?P<amount>[0-9]{1,4}|one|two|three)\b"
KEY = rf"(?:(?:{p.ABOVE}) )?[0-9]{{1,4}}(?: ?[-–] ?[0-9]{{1,4}}|{p.OR_MORE})?(?:['’]?s)?|{'|'.join(FACES)}"
_RIDER_WORD = (
    rf"(?:{p.ABOUT_RESULTS}|{p.ONLY_ONCE}|{p.REFUSE}|{p.DIFFER}|{p.SAME}|{p.ALLOW}|{p.COMBINE}|this|[+&]|{KEY})(?!\w)"
)

MAY_ORDER = any_case(r"roll|draw|throw|result")  # Without one of these or a table's mention, there is no order.
OPENING = any_case(
    rf"(?<![\w-])(?:(?:{p.DISCARD}) |add \+?(?P<added>[0-9]{{1,2}}),? (?:and|then) (?=roll on ))?(?:(?P<reroll>{p.REROLL})s?\b|(?P<roll>{p.ROLL})s?\b"
    rf"|(?:(?P<see>{p.SEE})|(?P<use>{p.USE}))(?=:? )|(?P<arrow>→|->)"
    rf"|(?<=\()(?=[\w '’-]+ table\))|^(?=[\w '’-]+ (?-i:Table)\.?$)"
    rf"|(?:(?P<take>{p.TAKE}) )?(?P<count>)(?={_COUNT}(?: ?[x×]| (?:\w+ ){{0,3}}(?:{p.ROLLS}|{p.DIFFERENT}|on|from)\b))"
    rf"|(?<!{A_TABLE})(?P<name>)(?={A_TABLE}+(?: (?:{p.TABLE}))?,? \(?(?:(?:roll(?:ing)? )?(?:twice|thrice|{_COUNT} times)"
    rf"|(?:on|using|with) an? {SOME_DICE}+|(?:at|adding) [-+−]?[0-9]+|{p.ADVANTAGE})\)?(?:\.|$)))"
)
_JOIN = rf"(?P<join>,? (?:{p.AND}|&)|,)?"
PARTS = {
    "again": any_case(rf"{_JOIN} (?:{p.AGAIN}|(?:this (?:result|one|entry|row)|the die|here)(?=\W*$))\b"),
    "times": any_case(
        rf"{_JOIN} ?(?P<bracket>\()?(?:roll(?:ing)? |for |until you have )?(?:"
        rf"(?P<word>{p.TIMES_IN_A_WORD})\b(?: more\b)?(?! (?:a|per|the|it|they|you)\b)|[x×] ?(?P<after>{_COUNT})"
        rf"|(?P<number>{_COUNT}){_KINDS}(?: ?(?P<unit>times?(?: more)?|[x×](?: rolls)?|{p.ROLLS})(?!\w)"
        rf"|(?: at random| (?P<thing>{p.THINGS})| (?!(?:{p.NOT_THINGS}) )(?P<noun>[^\W\d]+(?: [^\W\d]+(?= from ))?))?(?= (?:on|from) )|(?= {A_TABLE})))"
        r"(?: each\b)?(?(bracket)\))"
    ),
    "dice": any_case(
        rf",? (?P<bracket>\()?(?:(?:{p.WITH_DICE}) )?(?:an? |the )?(?P<dice>{SOME_DICE}+)(?!{SOME_DICE})(?: only\b)?"
        rf"(?:,? (?:{p.IN_PLACE_OF}) (?:an? |the |its )?(?:usual |normal )?{SOME_DICE}+(?!{SOME_DICE}))?(?(bracket)\))"
        rf"(?=$|[^\w ]| (?:[^\w\s]|(?:{p.ON}|{p.IDLE}|{p.AND}|{p.TIMES_IN_A_WORD}|{p.REFUSE}|again|to|for|{_COUNT})\b))"
    ),
    "modifier": any_case(
        rf"[,.;]? (?P<bracket>\()?(?:(?:{p.ADD}) |(?P<less>{p.SUBTRACT}) |(?=[-+−][0-9])){_SIGNED}"
        rf"(?: (?:{p.TO_THE_ROLL})\b)*(?=[.,;:)]|$| (?:{p.ON}|{p.AND}|{p.REFUSE}|to (?:see|determine))\b)(?(bracket)\))"
    ),
    "advantage": any_case(rf",? (?P<bracket>\()?(?:{p.ADVANTAGE})(?(bracket)\))"),
    "keeping": any_case(
        rf"[,;]? (?P<bracket>\()?(?:{p.KEEP})(?:{p.BETTER}|(?P<worse>{p.WORSE}))(?: roll| result| one| of the two)?"
        r"(?(bracket)\))"
    ),
    "idle": any_case(
        rf",? (?:{p.IDLE})\b(?! of| [0-9]| as)| (?:for )?(?:the|its|their|his|her) (?!die|dice)[^\W\d]+(?= on (?:the )?{A_TABLE})"
    ),
    "rider": any_case(
        rf"(?:[,;.:]| [-–—&])? ?(?P<bracket>\()?(?!,| )(?P<clause>(?:(?(bracket)[,;]|,)? ?{_RIDER_WORD}){{1,20}})"
        rf"(?(bracket)\.?\)|(?=[.,;:!)\]*{OBJECT}]|$| \(| and\b))"
    ),
}
# A part is tried only if the next words hold one of these, which spares most kits the time to compile it.
CUES = {
    "dice": (SOME_DICE,),
    "modifier": ("+", "-", "−", "–", "add", "subtract", "plus", "minus", "at ", "with "),
    "advantage": ("advantage",),
    "keeping": ("high", "low"),
}
TABLE = any_case(
    rf"(?P<join>,? (?:{p.AND}|[&+]|(?P<either>or))| ?/|,|(?P<purpose> (?:for (?:the|its|their)|to (?:see|determine|find))(?: \w+){{1,6}}?,? and(?= on )))?:?"
    rf"(?: (?P<on>{p.ON}|for|→|->)(?!\w))?(?: (?:both|each of|either)\b)?:? ?"
)
BETWEEN_TABLES = any_case(rf",? (?:{p.AND}|[&+]) |, ")
OWN_OR_NEXT_TABLE = any_case(rf"(?P<next>{p.NEXT_TABLE})\b|(?:{p.THIS_TABLE})\b(?! of)")
RIDERS = {  # What a rider's words may say.
    "refuse": any_case(rf"\b(?:{p.REFUSE})\b"),
    "differ": any_case(rf"\b(?:{p.DIFFER}|{p.ONLY_ONCE})\b"),
    "same": any_case(rf"\b(?:{p.SAME})\b"),
    "this row": any_case(rf"\b(?:{p.THIS_ROW})\b"),
    "allow": any_case(rf"\b(?:{p.ALLOW})\b"),
    "combine": any_case(rf"\b(?:{p.COMBINE})\b"),
}
REFUSES_TWICE = any_case(
    r"(?:not|n['’]t|never) (?:re[- ]?roll|ignore|discard)|.\b(?:but|except) (?:an? )?[0-9]"
)  # "All but 1".
LEAVES_IT_OPEN = any_case(r"\b(?:if|or|one|may|for (?:each|all|both))\b")  # A choice, or a count that is not given.
AN_OBJECT = any_case(  # What is to be rolled again is something else: "reroll a failed save", "roll twice for damage".
    r" (?!(?:and|then|plus|but|or|if|when|unless|until|once|at|in|next|tomorrow|only|\w+ing)\b)[\w\x02]"
)
FOR_ITS_TWIN = any_case(  # The purposes for which a table is rolled again on itself.
    r",? (?:to (?:see|determine|find out)|for)\b[^.;]*\b(?:second|other|another|else|additional|further|real(?:ly)?|true"
    r"|actual(?:ly)?|appears?|seems?|looks?|imitat\w+|mimic\w*|disguis\w+|pretend\w*|chas\w+|fight\w*|pursu\w+)\b"
)
UNTIL_IT_ENDS = any_case(
    r" until you (?:get|roll|have) (?:(?:an?|another)(?: different| valid)? result|something else)$"
)
AS_WELL = any_case(rf"(?:\b(?:{p.AND}|also)|[+&])\s*$")
INTRODUCES = any_case(r"[.!]? ?[:(—–-]? ?")  # Between an order and the same one spelt out: "Reroll: roll twice more".
A_PURPOSE = any_case(r",? \(?(?:for|to) ")
A_SUBJECT = any_case(r"\b(?:you|they|can|to) $")
A_REWARD = any_case(r"\b(?:gain|get|earn|ha(?:ve|s))s? (?:\S+ ){1,2}re-?rolls?$")  # To spend later.
DENIED = any_case(r"(?:not|never|n['’]t) $")
ONLY_ANOTHER_DIE = any_case(rf"roll (?:an? )?{SOME_DICE}+ (?:{p.INSTEAD})\W*")
AND_MORE = any_case(rf",? (?:(?:{p.AND})\b|[+&])")
ENDS_A_CLAUSE = any_case(r"\s*(?:$|[^\w\s])")
