"""Every word by which dice and tables are recognised, in the languages that referees write in.

The rules of reading hold no words of their own. `other_words` brings in those of the phrasebooks in `parse/languages/`.
"""

# ruff: noqa: E501 (a pattern is easier to read on one line)

import re

from generator.parse.languages.english import other_words
from generator.parse.patterns import regex


def any_case(pattern: str) -> re.Pattern[str]:
    return regex(pattern, re.I)


def either(*patterns: str) -> str:
    return f"(?:{'|'.join(patterns)})"


def words(*patterns: str) -> re.Pattern[str]:
    """Any of these, as whole words in any case."""
    return any_case(rf"(?<!\w){either(*patterns)}(?!\w)")


def phrases(*patterns: str) -> re.Pattern[str]:
    """Any of these in any case, wherever it starts and ends."""
    return any_case(either(*patterns))


# Numbers

NUMBERS = {"one": 1, "two": 2, "three": 3, "four": 4, "five": 5, "six": 6, "seven": 7, "eight": 8, "nine": 9, "ten": 10,
           "twelve": 12, "twenty": 20, "hundred": 100, "a pair of": 2, "a couple of": 2, "a single": 1, "deux": 2, "trois": 3, "zwei": 2,
           "drei": 3, "dos": 2, "tres": 3}  # fmt: skip
FACES = {"ones": 1, "twos": 2, "threes": 3, "fours": 4, "fives": 5, "sixes": 6, "sevens": 7, "eights": 8, "nines": 9,
         "tens": 10}  # fmt: skip
REPEATS = {"twice": 2, "thrice": 3}
NUMBER = either("[0-9]{1,3}", *sorted(NUMBERS, key=len, reverse=True))
OR = either("or|and|&", "oder|ou|o|или|и")
OR_MORE = either("more|higher|greater|above|over|up|better", "mehr|höher|plus|más|mais|più|больше|более|выше")
OR_LESS = either("less|lower|fewer|below|under|worse", "weniger|niedriger|moins|menos|meno|меньше|менее|ниже")


def number_of(word: str) -> int:
    """The value of a match of `NUMBER`, or of one of `FACES` or `REPEATS`."""
    return int(word) if word.isdecimal() else (NUMBERS | FACES | REPEATS)[word.lower()]


# Saying to roll

_ROLL = either(
    r"\broll|\bthrow|\b(?:cast|toss|use)(?= \w+ (?:dice|die)\b| (?:an? )?[0-9]*d[0-9])",
    r"würf|\bwirf|\bwurf|брос|\bки(?:нь|дай)|\blan[czç](?:e[rz]?|a[rd]?)\b|\btir(?:a[rd]?|ate|e[rz]|ada)\b",
    r"\bjet(?:ez|te)\b|\brol(?:e um|e \d|ar\b|agem)|\brzu[cćt]|\bgooi|\bslå\b|\bheitä",
)
_EITHER = either("or", "oder|ou|o|или|lub|eller")
_CHOOSE = either("choose|pick|select|invent", "wähl|choisi|eli[gj]|esco[gjl]|scegli|выб[еи]р|wybierz|välj")
_ON_A_TABLE = r"(?:auf|sur|dans|en|sulla|nella|na|по|w) (?:\w+ ){0,2}(?:tab[el]|tabla|табли)"
_ADD = either(
    r"add(?:s|ed|ing)?|subtra\w+|modifi\w+|adjust\w*|bonus|penalty",
    r"addier\w+|malus|ajout\w+|suma\w*|aggiung\w+|(?:приба|доба)в\w+|модифи\w+",
)
_A_ROLL = rf"(?:{_ROLL}|\b(?:result|total|[0-9]?[dwк][0-9%]))"

ROLL_VERB = phrases(_ROLL)
COMMAND = phrases(rf"^\W*(?:(?:then|now|first|next|always|simply|just),? )?{_ROLL}")  # "Roll …", not "Elves roll …"
ROLLER = phrases(r"^dice: ?\S* ?[^\d\s]")  # An Obsidian button that points at a table.
CHOOSE_OR_ROLL = phrases(rf"\b{_CHOOSE}\w*(?: one)?,? {_EITHER} {_ROLL}|{_ROLL}\w*,? {_EITHER} {_CHOOSE}")
INVITES = phrases(
    r"\broll (?:once |twice |randomly )?on\b",
    CHOOSE_OR_ROLL.pattern,
    rf"{_ROLL}\w* {_ON_A_TABLE}",
    ROLLER.pattern,
)
INVITES_BELOW = phrases(r"\broll (?:\w+ )?on (?:the (?:following|(?:table|list|chart)s? below)|this (?:table|list))")
AT_RANDOM = words(r"(?:choose|pick|select|draw|determine) (?:\w+ ){0,3}(?:at random|randomly)", r"randomly \w+ one")
MODIFIES = phrases(
    rf"{_A_ROLL}[^.]{{0,80}}?(?:\b{_ADD}\b|\b(?:plus|minus|DMs?)\b|\+ ?[^\W\d])",
    rf"(?:\b{_ADD}\b|\bappl(?:y|ies)\b|\bmodify|[+−] ?\d)[^.]{{0,80}}?{_A_ROLL}",
)
POINTS_AT_TABLE = phrases(r":$|\b(?:tables?|chart|list|below|following|consult|determine)\b")
POINTS_BELOW = words("tables|lists|charts|below|following")
THIS_TABLE = words(
    r"(?:this|the) roll|(?:this|these|following) (?:tables?|charts?|lists?)|the (?:table|chart|list)|below|here"
)
INTRODUCES_RESULTS = phrases(r"\b(?:table|list|below|following|determine|choose)\b|d[0-9%]+\W*$")
STEPS = words("steps?|procedure|sequence|in order|follow these|do the following|example|then:")
RANDOM = words("random|oracles?", r"zufall\w*|al[eé]at[oó]\w+|casual[ei]|случайн\w+")
LEFT_TO_CHANCE = words(
    r"random\w*|oracles?|generators?|encounters?|rumou?rs?|events?|omens?|mishaps?|complications?|weather|loot",
    r"wandering|trinkets?|reactions?",
)
A_TEST = words(
    "(?<=make a )\\w+ roll|checks?|saves?|saving throws?|tests?"
)  # Each game rolls these on dice of its own.
A_LOG = words("logs?|history|sessions?|examples?|samples?|so far|rolls made|we rolled")
LOG_COLUMNS = words("sessions?|dates?|players?|roller|rolled by|attempts?")
SEVERAL_TABLES = words("tables|lists|charts|(?:each|every|any) table")
ALL_TABLES = words(
    r"(?:each|every|all|both|these)(?: of)?(?: the| these)?(?: \w+)? tables?|the (?:following tables|tables below)"
)
POINTS_ONWARD = phrases(
    r":$|\b(?:below|following|next table)\b|\bthe (?:\S+ ){1,5}(?<!above )(?<!this )(?<!the )table\b"
)  # Not at the one above.
ONLY_NUMBERS_THE_ROWS = phrases(r"^(?:\W*|no\.?|nr\.?|results?)$")
ENDS_A_TITLE = phrases(r" ?(?:$|[)\]:,+]|table)")  # After its dice.
FOR_EVERY_ITEM = words("for (?:each|every)(?! column)", "against", "compare")
ON_A = either("on an?")
AND_OR = either("and|or")
ON_A_ROLL_OF = phrases(
    r"(?:on an?|on|if you roll an?|with an?) (?:(?:roll|result) of )?(?P<key>[0-9][^,:]{0,14}?)(?:[,:]|\.{3}|…)\s+"
)
RESULT_LINE = phrases(rf"^(?:result|{other_words('result')}) ?:")
CONTINUED = phrases(r"\bcont(?:inued|'?d|\.)")

# Dice in words

_DICE = either("dice|die")
COUNTED_DICE = phrases(
    rf"\b(?P<count>{NUMBER})(?: | ?[x×] ?| {_DICE} \()d(?P<sides>[0-9]{{1,3}})(?:'?s)?\b(?: {_DICE})?(?:(?<=s)\))?"
)
SIDED_DICE = phrases(rf"\b(?:(?P<count>{NUMBER}) )?(?P<sides>{NUMBER})[- ]side(?:d(?: {_DICE})?|rs?)")
PLAIN_DICE = phrases(
    rf"(?<=roll |hrow |olls |cast |toss )(?P<count>(?!one |1 |a single){NUMBER}) (?:ordinary |standard )?{_DICE}\b"
)
PERCENTILE_DICE = words(rf"percentile(?: {_DICE}|s)")
TWO_KINDS_ADDED = phrases(r"(?<=[0-9]) (?:and|plus) (?:an? )?(?=[0-9]?d[0-9]+\b[^.]*\b(?:add|sum|total|together))")
SOME_DICE = words(
    rf"(?:number of|pool of|as many) (?:d[0-9]+s?|{_DICE})|(?:dice|your) pool|[xn]d[0-9]+|[0-9]d[0-9]+ dice(?=,? and (?:keep|take|use|count))",
    rf"(?:[0-9]*d[0-9]+s?|{_DICE}) (?:per|for (?:each|every)) (?:points?|levels?|ranks?|dots?)",
)
TIMES = words(rf"(?P<word>{either(*REPEATS)})|(?P<count>{NUMBER}) times")
THROWS = words(
    rf"(?P<word>{either(*REPEATS)})|(?P<count>{NUMBER}) (?:times|(?:\S+ ){{0,2}}(?:rolls|throws|tries|dice))"
)
ONE_MORE_DIE = words(r"(?:extra|additional|second|another|bonus|penalty) (?:die|1?d[0-9]+)")
ADDS_ANOTHER_DIE = phrases(r"\b1?(d[0-9]+),? (?:and |then )*(?:add|plus) (?:another|a second)(?: 1?\1\b|(?= ?[.,:]))")
DICE_AND_A_LETTER = phrases(r"[0-9]d[0-9]+(?: ?[-−] ?)?[hl]\b")
LETTER_FOR_A_DIE = regex(r"(?<=[0-9])(?P<drops> ?[-−] ?)?(?:(?P<high>H)|L)\b")  # `2d20H`, `4d6-L`

_HIGH = either(
    "high(?:est|er)?|best|better|larg(?:est|er)|great(?:est|er)|bigg(?:est|er)|top|max(?:imum)?", other_words("highest")
)
_LOW = either("low(?:est|er)?|worst|worse|small(?:est|er)|lesser|least|bottom|min(?:imum)?", other_words("lowest"))
_KEEP = either("keep(?:s|ing)?", other_words("keep"))
_TAKE = either(
    "tak(?:e|es|ing)|us(?:e|es|ing)|pick(?:ing)?|choos(?:e|ing)|read(?:ing)?|count(?:ing)?|select|go(?:ing)? with|appl(?:y|ying)"
)
_TAKE = either(_TAKE, "add(?:ing)?(?: up)?|sum(?:ming)?|total(?:l?ing)?")
_DROP = either("drop(?:s|ping)?")
_IGNORE = either(
    "discard(?:s|ing)?|ignor(?:e|es|ing)|remov(?:e|es|ing)|throw (?:out|away)|set aside|leav(?:e|ing) out|minus|less|without",
    other_words("drop"),
)
_THE = rf"(?:(?:only|just) )?(?:(?:the|your|whichever is|whichever die is|{other_words('the')}) )?(?:single |(?:dé|dado|résultat|resultado) (?:le )?)?"
_AMOUNT = rf"{NUMBER}\b(?! times)"
_WHICH = rf"{_THE}(?:(?P<before>{NUMBER}) )?(?:(?P<high>{_HIGH})|{_LOW})\b(?: (?P<after>{_AMOUNT}))?"
_OF_THE_DICE = rf"(?: (?:{_DICE}|rolls?|results?|numbers?|values?|faces?|{other_words('die')})\b|(?= ?(?:$|[^\w\s])| (?:and|o[fn]|for|to|as|then|if|when|at|in|unless|instead)\b))"
# "Take the lower path" is not about dice, so the looser verbs must be followed by no other noun.
KEEPS = phrases(rf"\b(?:(?P<drops>{_DROP}|{_IGNORE})|{_KEEP}|{_TAKE}) {_WHICH}{_OF_THE_DICE}")
KEEPS_PLAINLY = phrases(rf"\b(?:(?P<drops>{_DROP})|{_KEEP}) {_WHICH}")
# Any other clause about the high or low dice is read only if every word in it is one of these.
HIGH_OR_LOW = words(rf"{_WHICH}(?! the )|(?<=shows )(?:(?P<more>more|most)|less|fewer)")
DROPPING = words(
    _DROP,
    _IGNORE,
    r"(?:dropp|discard|ignor|remov)ed|(?:ditch|omit|scratch|exclud|disregard|eliminat|reject|forget|skip)\w*|lose|all but|except",
    r"toss(?:ing)?(?: out| away)?(?= +the)|(?:cross|strik|throw|tak)\w* (?:out|off|away)|(?:set|put) +the +aside|(?:does ?n[o'’]t|do ?n[o'’]t|never) count",
)
KEEPING = words(
    _KEEP,
    _TAKE,
    r"kept|taken|used|counts|counted|wins?|stands?|applies|matters?|decides?|retain\w*|favou?r\w*|prefer\w*|look(?:ing)?(?: at| up)?",
    r"go by|consult\w*|find|note|check",
)
SAYS_NO_MORE = words(
    rf"{_ROLL}\w*",
    NUMBER,
    r"and|but|so|what|the|an?|of|on|with|from|is|are|be|only|just|always|simply|then|your?|it|them|they|s?he|we|that|which(?:ever)?|out|off|as|to|for",
    r"dice|die|results?|numbers?|values?|faces?|scores?|single|shows?|showing|pair|both|twice|thrice|times|make|this|table|below|here",
    r"gm|dm|referee|players?|note|extra|additional|second|another",
)
# Or if its grammar leaves no doubt: "heed only the greater", "the top die sets the outcome".
SINGLES_OUT = phrases(r"(?:^|\bonly|^ ?(?:and|but|so)) ?$")
A_DIE_OR_NOTHING = phrases(rf" ?(?:$|(?:{_DICE}|one|roll|result|number|of the two)\b(?! of))")
REVERSES = words(r"not|never|\w+n['’]t|no|out|away|off|aside|(?:is|are|gets?) \w+(?:ed|en|wn)|lost|loses")
A_DICE_WORD = words(rf"{_DICE}|rolls?|[0-9]*d[0-9]+")
OF_SO_MANY = phrases(rf"(?:{_HIGH}|{_LOW}) of (?P<count>{NUMBER})\b|roll (?P<rolled>{NUMBER})(?=,| and)")
CLAUSE = phrases(r"(?:(?! (?:and|but|so) )[^,;:.()—–])+")
ADVANTAGE = words(r"(?P<worse>disadv(?:antaged?)?)|adv(?:antaged?)?")
WITH_ADVANTAGE = words(r"(?:with|at) (?:dis)?advantage(?! (?:if|when|on|against|unless|while))")
ADVANTAGE_ON_A_ROLL = words(
    r"(?:(?:with|at|w/|has|have|gets?) ?|(?<=[0-9] )|(?<=[0-9], )|(?<=\())(?:dis)?adv(?:antage)?(?! (?:of|over))",
    r"^(?:dis)?adv(?:antaged?)?(?=\W+[0-9]*d[0-9]| applies\W*$|\W*$)",
)
BOTH_ENDS = words(rf"{_HIGH} and (?:the )?{_LOW}|{_LOW} and (?:the )?{_HIGH}")
_EXPLODES = rf"exploding(?= (?:[0-9]*d[0-9]|{_DICE}|on\b|[0-9]|six|ten)|\W*$|[,)])|(?:(?<=[0-9]s )|(?<=xes )|(?<=tens )|(?<=[0-9] )|(?<=dice )|(?<=die )|(?<=\()|(?<=, )|(?<=which )|(?<=it )|(?<=they ))explodes?"
NAMES_AN_EXPLOSION = words(_EXPLODES, "maximum|max|top face")
EXPLODING_FACES = words(_EXPLODES)
EXPLODES = words(
    _EXPLODES,
    "open-ended(?= ?[0-9)]| d[0-9]| roll)",
    r"(?:roll(?:ing)? (?:it |that die )?again|re-?roll(?:ing)?(?: \w+){0,2}|roll another \w+),? and add(?:ing)?",
)
OPENS_WITH_A_FACE = phrases(r"^\W*(?:on|if|when(?:ever)?) (?:\w+ ){1,4}(?:[0-9]+|six|ten|max\w*)\b")
AT_MOST_ONCE = words("once")
SUCCESSES = words(r"tally|count(?:s|ing)?|success(?:es)?|succeeds?|scores|hits?|how many")
COUNTS_SUCCESSES = phrases(r"(?<!\+) (?:success|hit)")
FACE = words(
    r"(?:(?P<above>above|over|beats?|(?:higher|greater|more) than) |(?P<below>below|under|(?:lower|less) than) |(?P<least>at least) )?(?:an? )?"
    rf"(?P<face>[0-9]{{1,2}}|{either(*FACES, 'six', 'five', 'four')})(?:'?s)?"
    rf"(?:(?P<up>\+| {OR} {OR_MORE})|(?P<down> {OR} {OR_LESS})|[-–](?P<to>[0-9]{{1,2}}))?"
)
ONE_AT_A_TIME = words("each|twice|times|separately")
AS_DIGITS = words(
    r"tens? (?:digit|place|die)|(?:as|for|is) (?:the )?tens|tens and (?:units|ones)|(?:as|two)[- ]digits?"
)
SUMMED = words(r"add(?:ing)? (?:them|the (?:two|dice|results|rolls)|both|together|up)|sum|total|together")
ADDS_A_NUMBER = phrases(
    rf"^,? (?:and |then )*(?:(?P<less>subtract(?:ing)?|minus)|add(?:ing)?|plus) (?P<amount>{NUMBER})(?= ?(?:$|[.,:;)])| to the (?:roll|result|total)| and)"
)
FOR_EACH = phrases(r"^[^.]{0,30}\b(?:per|for (?:each|every)|for)\b")
# What changes the odds in a way that no notation here can say.
OTHER_ARITHMETIC = words(
    r"re-?roll(?:ing)? (?:any |all |each |every )?(?:results? of |rolls? of |an? )?(?:[0-9]+'?s?|ones|sixes|doubles)",
    r"(?:ignor(?:e|ing)|discard(?:ing)?|drop(?:ping)?) (?:any |all )?(?:[0-9]+'?s|ones|sixes|doubles)",
    r"(?:middle|median)(?: (?:die|one|roll|result|value|number))|(?:the|keep|take) (?:middle|median)(?! column)",
    r"(?<=the )difference(?! between (?!the|them))|(?<=[0-9] )difference|(?<=\()(?:difference|average|middle|median)",
    r"(?:take|use) the average|average (?:them|the|of)|(?:multiply|divide|halve|double) (?:it|them|by|the (?:\w+ )?(?:rolls?|dice|results?|total))",
    r"subtract(?:ing)? (?:the )?(?:lower|smaller|lowest|second|one from)",
    r"until you (?:get|roll)|keep (?:on )?rolling|as long as you roll|square it",
    r"doubles (?:explode|are re-?rolled|add|roll again)|on doubles,? (?:re-?roll|roll again)",
    r"(?:swap|revers)(?:e|ping|ing)? the (?:digits|dice)|(?:closest|nearest|furthest|farthest) (?:to|from)",
    r"treat(?:ing)? (?:any |all |an? )?(?:[0-9]+'?s?|ones|sixes) as|(?:counts?|treated|read) as (?:an? )?(?:[0-9]+'?s?|ones|sixes)(?= ?[.,;)])",
    r"(?:in place of|rather than) (?:the|an?) [0-9]*d[0-9]+|most (?:common|frequent)|in between|either die|d[0-9]+s equal to",
    rf"second[- ](?:{_HIGH}|{_LOW})|keep(?:ing)? (?:any )?{NUMBER}(?! (?:{_HIGH}|{_LOW}))",
)
HIGH_OR_LOW_DIE = words(
    rf"(?:{_HIGH}|{_LOW}) (?:{_DICE}|of the (?:two|three|dice))|(?:highest|lowest){_OF_THE_DICE}|(?:the|whichever is) (?:{_HIGH}|{_LOW})(?= (?:one|stands?|wins?|counts?|applies|decides)|\W*$)",
    rf"the (?:{_HIGH}|{_LOW}) (?:roll|number|result|of)|is (?:higher|lower)",
)
# Whatever else is done with the dice is taken to change the roll, unless its verb is known not to.
_HARMLESS_VERB = either(
    _TAKE,
    _KEEP,
    r"consult|compar|look|check|find|see|refer|match|locat|not|record|writ|interpret|combin|join|put|mix|pair|merg|assign|resolv",
    r"follow|modif|adjust|ignor|re-?roll|roll|throw|repeat|mov|decid|determin|tak|us|choos|tally|index|subtract|start|includ|depend",
    r"the|on|in|with|for|to|if|when|as|at|of|by|from|then|and|or|so|but|that|wh\w+|again|once|twice|below|dur|accord|someth|noth",
)
_OTHER_VERB = rf"(?!{_HARMLESS_VERB}(?:e|es|ed|s|ing)?\b)[a-z]+"
_A_FACE = rf"(?:(?<![-+−.\w])[0-9]{{1,2}}(?:'?s)?(?= ?(?:$|[.,;:)]))|{either(*FACES)}|odds?|evens?)\b"
DOES_SOMETHING_ELSE = phrases(
    rf"(?:\b(?:and|then)|[,;]) {_OTHER_VERB} (?:(?:the|your) (?:{_DICE}|sum|total|digits))\b",
    rf"(?:[2-9]d[0-9]+|twice|times) (?:and|then) {_OTHER_VERB}(?: them)?\.?$",
    rf"d[0-9]+(?:,| \(|, \w+ \(?) ?{_OTHER_VERB}(?:ing|ed) [^.,;()]{{0,20}}?\b{_A_FACE}",  # "Roll a d6, capped at 4."
    rf"\b{_A_FACE} (?:\w+ ){{1,2}}re-?rolled|\b(?:minimum|maximum|min|max)\.?(?: of| is)? {_A_FACE}",
    r"\b(?:invert|flip|square|round|halv|doubl|tripl|revers|averag|multipl|divid)\w* (?:it|them|the (?:\w+ )?(?:roll|result|number))",
    rf"\b(?:treat|read|count|shift|change|turn|convert)\w* [^.,;]{{0,30}} (?:as|into|towards?) (?:an? )?{_A_FACE}|\bsubtract (?:it|the \w+) from [0-9]",
    r"\broll (?:it|them) (?:over|again) (?:if|when|on)",
)
FOR_A_PURPOSE = words(r"for|to|on|per|each|every|against|of|plus|if|instead")
ONLY_IF = words(r"if|unless|while|during|in case|should|except|at night|by day|in (?:winter|summer|spring|autumn)")
IF_A_FACE_SHOWS = phrases(r"\b(?:if|when(?:ever)?) (?:\w+ ){1,4}(?:[0-9]+|six|ten|max\w*)\b")
NO_CONDITION = words(
    r"(?:do not|don['’]t|without) add(?:ing)?|not (?:the )?(?:sum|total)|instead of (?:adding|summing)"
)
# "Rangers roll with advantage" and "those with a map have advantage" are true only of some.
SOMEONE_ROLLS = phrases(
    r"^(?!(?:the )?(?:you|make|this|gm|dm|referee|warden|judge|keeper|players?|party|each|then|to|for|at|on|in|now|always|first|next|simply|just|every|once|after|before|when|if)\b)(?:\w+ ){1,5}rolls? (?:\S+ ){0,4}(?:with|at) (?:dis)?adv",
    r"^(?!(?:this|the|all|every) rolls?\b).*\b(?:has|have|gets?|gains?|gives?|grants?|imposes?) (?:\w+ )?(?:dis)?advantage",
)
# As a verb, and not as in "the higher roll" or "two rolls".
SOMEONE_ELSE_ROLLS = phrases(rf"(?<!the )(?<!so )(?<!er )(?<!est )(?<!two )(?<!three )(?<![0-9] ){_ROLL}")
IN_A_CIRCUMSTANCE = phrases(r"^(?:in|with|without|under|against|near|inside|outside|as an?|for an?)\b[^,]*,")
QUALIFIED = phrases(
    r"^(?!on an? (?:[0-9]|six|ten|roll of|result of))(?:at|on|for|after|before|once|each|every)\b[^,]*,|\b(?:in|at|for|against|under) (?:an? )\w+"
)
SCORE = words(r"scores?")  # As a heading, it may be a character's or the dice's.
ANOTHER_ROLL = words(r"attacks?|saves?|saving throws?|damage|initiative|ability scores?|hit points|checks?")
PURPOSE_FIRST = phrases(rf"^(?:for|to)\b|{ANOTHER_ROLL.pattern}")
WHENEVER = words(r"when(?:ever)?")
OTHERWISE = phrases(r"^(?:otherwise|normally|usually),? ")  # What follows is the usual roll.
OPTIONAL = words(r"instead|may|can|could|might|optional(?:ly)?|alternatively|otherwise|or roll|variant")
# What a sentence offers besides the usual roll: "(2d6 and take the lowest in winter)", ", or 3d6 with a guide".
ASIDE = phrases(r" ?\([^()]*\)|[,;] or (?:else )?[^.;]*")
HAS_A_CONDITION = words(
    ONLY_IF.pattern, WHENEVER.pattern, OPTIONAL.pattern, r"(?<=advantage )(?:in|at|for|with|on|against)"
)
DENIAL = words(r"not|never|don't|don’t|no need|rather than|instead of|without")

# Dice that measure something, and so are not the die of a table

MEASURE = either(
    r"(?:\w+ )?(?:damage|dmg)|hp|hit points?|healing|points?|xp|[cegps]p|gold|silver|copper|coins?|credits?",
    r"seconds?|rounds?|turns?|minutes?|hours?|days?|weeks?|months?|years?|times",
    r"feet|foot|ft|yards?|miles?|met(?:er|re)s?|km|leagues?|hexes|squares|lbs?|pounds?|kg|charges?|uses|doses?",
    r"str|dex|con|int|wis|cha|wil|stress|per|on|to|for|and|or",
)
A_MEASURE = phrases(rf"^ {MEASURE}\b")
MEASURED = phrases(rf"^ (?!(?:per|on|to|for|and|or|times)\b){MEASURE}\b")
FOR_SOMETHING_ELSE = phrases(
    r"^ (?:for|of) (?:\w+ )?(?:damage|initiative|hit points|hp)\b|^ to (?:hit|attack)\b",
)
COUNTS_SOMETHING = re.compile(  # "2d6 pilgrims"
    r" (?!(?:on|to|for|and|or|in|at|of|is|as|per|plus|minus|with|when|if|each|every|twice|then|below|here|against|once|using|tables?|chart|list|dice|die|rolls?|results?|determines?|decides?|gives?|random)\b)[a-z]{3,}"
)
DEALT = phrases(
    r"\b(?:deal|take|suffer|lose|gain|regain|heal|inflict|cost|last|pay|cause|recover|restore|contain|hold|ha[sv]e?"
    r"|do|doe|are|by|after|within|worth)(?:s|ing)? (?:an? )?(?:extra |additional |further )?$"
)
# A die that is spoken of, or that belongs to a weapon, and is not rolled now.
A_DIE_BEFORE = phrases(r"\b(?:die|dice)(?::|,| of| is| to| becomes)?(?: an?)? \(?$")
A_DIE_AFTER = phrases(r"s\b| (?:\w+ )?die\b")
A_WEAPON_BEFORE = phrases(
    r"(?:sword|dagger|knife|axe|mace|club|spear|bow|sling|staff|hammer|flail|blade|pistol|rifle|weapon)(?:,| \(|:| [-–—]) ?$"
)
DAMAGE = phrases(r" (?:\w+ )?(?:damage|dmg)\b")
NOT_A_SUM = phrases(r"^ (?:of|is|are|in|has|have|will|with|leaders?|chiefs?|captains?|boss|chance)\b")

# Dice that are not meant to explode, in "Lose 2d6! Then run."
EXPLOSION_GOES_ON = re.compile(r" ?[-+×*)\],:;]| [a-z]| [A-Z]{2}")

# The heading of a column of numbers

ROLL_WORDS = {"roll", "rolls", "rolled", "die", "dice", "throw", "percentile", "wurf", "würfel", "бросок", "кость",
              "кубик", "tirada", "jet", "dé", "dés", "dado", "dados", "rzut", "tiro", "rolagem", "slag", "heitto",
              "worp", "出目", "ダイス", "骰子", "掷骰"}  # fmt: skip
FILLER_WORDS = {"a", "d", "n", "no", "nr", "on", "or", "of", "de", "the", "your", "result", "results", "total",
                "number", "range", "adjusted", "modified", "natural", "final", "value", "face", "faces", "side",
                "first", "second", "st", "nd", "outcome", "sum", "highest", "lowest", "best", "worst", "ergebnis", "résultat", "resultado",
                "risultato", "результат", "du", "del", "do"}  # fmt: skip
STATISTIC = words(
    r"levels?|lvl|lv|scores?|dc|cr|hd|hp|ac|xp|hit (?:dice|die)|ranks?|tiers?|steps?|days?|hours?|rounds?|turns?|age",
    r"cost|price|damage|modifier|bonus|charges?|pages?|rooms?|hex|(?:number|no\.?|#) of dice|(?:dice )?pool",
    r"str|dex|con$|int|wis|cha|wil|strength|dexterity|constitution|intelligence|wisdom|charisma|ability|attribute",
    r"stat|rating|difficulty",
    r"stufe|уровень|niveau|nivel",
)
A_STAT_LINE = phrases(rf"{STATISTIC.pattern}:? ?[0-9]*d[0-9]")  # "Damage: 1d4"
LOOKED_UP = phrases(
    rf"\b(?:based on|according to|depend\w+ on|by|equal to|matching) (?:\S+ ){{0,4}}{STATISTIC.pattern}"
)
OTHER_SCALES = words(r"ages|years?|weeks?|months?|floors?|chapters?|areas?|players|points|miles|feet|range|distance")
MODIFIED_HEADING = phrases(r"\b(?:adjusted|modified|total|mod|modifiers?)\b|\+ ?(?:[^\W\dd]|d[^\d%]|$)")
SAYS_NOTHING = {"", "result", "results", "effect", "effects", "outcome", "type", "description", "entry", "item",
                "roll", "die", "dice"}  # fmt: skip
LEFT_BY_DICE = phrases(r"[(\[] ?(?:roll)? ?[)\]]|\b(?:roll(?: an?)?|dice:)\W*$|^roll(?: an?)? +(?:for|on)\b")

# Shares in place of a die

CHANCE_HEADING = words(r"chances?|probability|prob|odds|likelihood|percent(?:age)?|frequency|freq")
WEIGHT_HEADING = words(r"weight(?:s|ing)?|wt|shares?")
MASS = words(r"lbs?|pounds|kg|g|oz|stones?|slots?|coins|cn|tons?")
UNIT = words(MASS.pattern, r"[cegps]p|xp|ft|feet|k?m|miles|days|hours|turns|rounds")
PRICED = words(r"slots?|cost|price|encumbrance")
GOODS = words(r"items?|weapons?|armou?r|slots?|cost|price|value|encumbrance|gear|equipment|inventory|carry|load")
A_CIRCUMSTANCE = words(
    r"terrain|skills?|levels?|class|conditions?|situation|locations?|region|season|area|task"
)  # Each has a chance of its own.
LOWEST_ROLL = words("min|minimum|from|low|start")
HIGHEST_ROLL = words("max|maximum|to|high|end")
OUTCOME_HEADING = words(r"results?|outcomes?|encounters?|events?|entry")
IN = either("in")  # 2 in 6.
A_RULE_NOT_A_RESULT = phrases(r"^(?:[-+−][0-9]|(?:on an?|if|add|subtract|apply|roll|then|compare|consult)\b)")

# How the columns are rolled

CALLED_A_COLUMN = words("heading|header|category")
COLUMN = words("columns?", other_words("column"))
_COLUMN = "columns?"
EACH_COLUMN = words(
    other_words("each column"),
    rf"(?:for|on|in|per|from|against|down|roll) (?:each|every|both|all)(?: of)?(?: the| these)?(?: {NUMBER})? {_COLUMN}(?! of (?!(?:the|this|these) (?:\w+ ){{0,3}}(?:table|chart)|results))",
    r"(?:^|(?<=\()|(?<=, )|(?<=[0-9] ))(?:each|every) column(?=\W*$)|from column \w+,? and (?:\w+ ){1,2}from column",
    r"(?:left|first|one) column,? (?:and )?then|columns (?:\w+ )?(?:one at a time|one by one|left to right|in order)",
    r"(?:once|one die) (?:per|for each) part|roll (?:for|on) both(?=\W*$)",
    r"(?:columns|rows?) (?:are|is) (?:not |un)(?:linked|related|connected)",
    r"(?:give )?each its own (?:roll|die)",
    r"(?:per|once a|one for each) column",
    rf"{_COLUMN} (?:\w+ ){{0,3}}(?:separately|independent(?:ly)?|individually|in turn|on (?:its|their) own)",
    r"(?:each|every) column (?:\w+ ){0,3}(?:own|separate|new|different|fresh) (?:roll|die|d[0-9]+|table)",
    r"column by column|(?:separate|independent|different) (?:rolls?|dice|die|d[0-9]+) for",
)
EACH_PART = words(  # These need no word for a column, but only count right beside the table.
    r"^\S*d[0-9]+ \(?(?:each|apiece)\)?$|one (?:die |roll )?at a time|(?:need ?n[o'’]t|not have to) \w+ (?:from|on|in) the same (?:row|line)",
    r"(?:separately|independently|individually)(?! (?:for|per|by|from))",
    r"mix(?:ing)? (?:and|&) match(?:ing)?|spark tables?",
    rf"{_ROLL} (?:\S+ ){{0,3}}(?:(?:for|on) (?:each|every)|per) (?:part|half|aspect|trait|element|detail|word)",
    rf"{_ROLL} (?:\S+ ){{0,2}}(?:for|on) each(?= ?[.:,)]|$| and)",
    r"(?:once|one|first)(?: roll| die)? for [^.]{1,40}\b(?:once|one|again|second|another|other|then) for",
)
# A sentence about columns that is in none of the usual phrases is read by the words that it holds.
SEVERAL_COLUMNS = words(r"columns|(?<!is in the )(?:each|every|next|other|another|second) column")
# What a column may be called, where the sentence also speaks of rolling.
A_PART = words(
    rf"(?:each|every|both|either|{NUMBER})(?: \w+)? (?:columns?|headings|headers|lists|halves)|(?:left|right|either) side"
)
APART = words(
    r"separate\w*|independent\w*|individual\w*|apart|own(?! column)|itself|themselves|unrelated|unconnected|nothing to do|anew|afresh|fresh|alone",
    r"(?:each|every) column (?:gets|needs|takes|requires|has|uses|is) (?:an? |one )?(?:roll(?:ed)?|die|1?d[0-9]+)|re-?roll for",
)
TOGETHER = words(
    r"(?:go|belong|read|stay|kept)s? together|(?:use|read|take|gives?) (?:both|all)(?: the| of the)?(?: \w+)? columns|linked"
)
EACH_IN_TURN = words(
    r"(?:one|a) (?:roll|die|1?d[0-9]+) (?:each|apiece)|rolled apart|(?:from|on) (?:both|each|the two) (?:lists?|sides?)|for each one",
    r"left(?: \w+)?,? (?:and )?then (?:\w+ ){0,3}right|(?:tables|lists) (?:side by side|in one)|times as there are columns|(?:mix|columns) freely",
)
SELECTS = words(
    r"own column|column (?:for each|per)|which column|your (?:\S+ ){0,2}column|depend\w*|(?:are|is) by|only one column|column applies|whichever"
)
OF_A_TABLE = words(
    rf"{_ROLL}\w*|re-?roll\w*|rows?|tables?|results?|entry|entries|read|use|pick|choose|dice|die|random\w*|[0-9]*d[0-9]+"
)
DESCRIBES_A_COLUMN = words(
    r"columns? (?:\w+ )?(?:gives?|shows?|lists?|tells?|indicates?|describes?|contains?|holds?|notes?|provides?|suggests?|is|are for)"
)
ROLLS_AFRESH = words(
    r"anew|afresh|(?:another|second|new|fresh|separate|different|own) (?:roll|die|throw)(?! (?:on the|each|every|per)\b)|(?:several|multiple) (?:rolls|times)|mix"
)
AGAIN_OR_EACH = words(
    "(?<=roll )an? \\w+,? (?:and )?an?|again|another|(?:and|then) once|both the|the second|(?:for|on) each(?= of|\\W*$)|each(?=\\W*$)|apiece|separately"
)
AS_A_VARIATION = words(
    r"for (?:more|extra|greater) \w+|optionally|alternatively|(?:can|may|could) also|if you (?:like|prefer|want|wish)|instead(?! of)|^or"
)
DENIED = phrases(
    rf"\b(?:not|never|don['’]t|no need to|rather than|instead of|without|{other_words('denial')})\b[^,;:]*$"
)
FOR_SOME_CASES = words(r"for (?:an?|each|every|large|big|\w+er)|per")
COMBINES = words(
    r"(?:combine|join|pair)(?: up)?(?: (?:them|both|the (?:two )?(?:results|words|rolls|parts|halves|entries)|results))?(?= ?(?:$|[.,:;)])| to | into )|put (?:\w+ ){1,2}together"
)
EACH_IN_ITS_CASE = phrases(r"^(?:use|read) \w+ (?:in|for|at|when|if|by|during)\b")
LOOKS_UP = words("use|read|consult|look|see|choose|pick|under")
WHOLE_ROW = words(
    other_words("whole row"),
    r"read(?:ing)? (?:\w+ ){0,3}across|(?:whole|entire|full|same|single|complete) (?:row|line)|across the row",
    r"(?:one|single|same) roll (?!(?:for|on|in|per) (?:each|every)|each|per)(?:\w+ ){0,3}(?:all|every|both|each)|once for (?:all|both)",
    r"roll (?:just |only )?once(?=,? or )",
)
ONE_COLUMN = words(
    other_words("one column"),
    rf"(?:{_CHOOSE}) (?:an?|one|the|your|which|either) (?:\w+ )?column",
    r"(?:appropriate|relevant|matching|corresponding|correct|proper|applicable|specified|indicated|current) (?:\w+ )?column",
    r"column (?:for|of) (?:the |your )?(?:current|party|season|terrain|level|region|time)",
    r"column (?:that|which|matching|corresponding|appropriate|according|based|depend\w+)",
    r"(?:use|using|read|consult|check|in|on|under|find) (?:the|your) column (?:for|of|headed|with)",
    r"(?:season|terrain|level|region|class|tier)(?:'s|’s)? column|(?:one|either) (?:of the \w* ?)?columns?(?! at a time)",
    r"(?:the|either) (?:\w+,? ){1,4}or (?:the )?(?:\w+ ){1,2}column|look under the (?:\w+ ){1,2}(?:you|that|which)",
    r"across to (?:the|your)|results (?:differ|vary) (?:by|with)",
    r"(?:along|across|at) the top|(?:look|read)(?: \w+){0,2} under (?:the|your)",
    rf"^(?:first,? )?(?:{_CHOOSE}) (?:an?|the|your) \w+,? (?:and|then|and then) roll(?= ?[.:]| an? | [0-9]*d[0-9])",
    r"cross[- ]?(?:referenc|index)\w+",
)
# Any other word of using a single column, as against "the last column shows the price".
USES_A_COLUMN = phrases(
    rf"(?:{_ROLL}|\b{_CHOOSE}|\b(?:use|read|consult|look|refer|check))[^.;]*(?<!each )(?<!every )\bcolumn\b(?! (?:of|gives|shows|lists|is|tells|has)\b)"
)
DEPENDS = phrases(rf"{_ROLL}[^.]*\b(?:according to|depending on|based on)\b")
EITHER = words(_EITHER)
ROLLS_A_COLUMN = phrases(
    rf"{_ROLL}[^.]{{0,40}}(?:for|to (?:\w+ )?(?:which|the|a)) (?:the )?column\b(?! (?:of|for|that))"
)
# Headings that are alternatives, of which one applies at a time.
ALTERNATIVES = {
    "seasons": words("spring|summer|autumn|fall|winter|\\w+ season|monsoon", other_words("seasons")),
    "months": words("jan(?:uary)?|feb(?:ruary)?|mar(?:ch)?|apr(?:il)?|may|june?|july?|aug(?:ust)?|sep(?:t|tember)?",
                    "oct(?:ober)?|nov(?:ember)?|dec(?:ember)?"),
    "times of day": words("day(?:time|light)?|night(?:time)?|dawn|dusk|morning|noon|afternoon|evening|midnight", other_words("times of day")),
    "terrains": words(
        "(?:forest|wood|woodland|jungle|swamp|marsh|bog|fen|desert|barren|waste|wasteland|plain|grassland|steppe)s?",
        "(?:hill|mountain|coast|sea|ocean|river|lake|road|town|village|cave|dungeon|ruin|moor|farmland|badland|wetland)s?",
        "city|urban|rural|arctic|tundra|coastal|underground|underdark|wilderness|wilds|inhabited|settled|clear",
        "taiga|glacier|ice|snow|heath|canyon|valley|island|reef|sewers?|crypt|space|temperate|tropical|arid|savannah?|aquatic|underwater",
        other_words("terrains"),
    ),
    "levels": words(r"(?:levels?|lvl|lv|tiers?|depth|floor|rank|cr|hd|apl|zone|act) ?[0-9ivx]+\+?",
                    r"[0-9]+(?:st|nd|rd|th)", r"^[0-9]+(?: ?[-–] ?[0-9]+|\+)?$"),
    "degrees": words("easy|normal|medium|moderate|hard|deadly|low|mid|high|minor|major|lesser|greater|small|large|huge",
                     "common|uncommon|rare|legendary|poor|average|rich|wealthy|mild|severe|safe|risky|dangerous"),
    "sexes": words("male|female|masculine|feminine|neutral|unisex|men|women|boys?|girls?"),
    "peoples": words("humans?|el(?:f|ves|ven|vish)|dwar(?:f|ves|ven|vish)|halflings?|orc(?:s|ish)?|gnom(?:es?|ish)|goblins?"),
    "classes": words("(?:fighter|warrior|cleric|priest|wizard|mage|magic-user|rogue|ranger|druid|bard)s?|thie(?:f|ves)"),
    "opposites": words("success|failure|good|bad|evil|boons?|banes?|mishaps?|fortunes?|friendly|hostile|lawful|chaotic",
                       "positive|negative|neutral|blessings?|curses?"),
    "kinds of attack": words("melee|ranged|missile|slashing|piercing|bludgeoning"),
    "climates": words("hot|warm|cold|cool|temperate|tropical|wet|dry|calm|stormy|fair|foul|rainy|sunny"),
    "surroundings": words("indoors?|outdoors?|inside|outside|land|sea|air|water|surface|underground|above|below|near|far"),
    "ranks": words("novice|apprentice|journeyman|veteran|expert|master|elite|young|adult|old|ancient"),
    "directions": words("north|south|east|west"),
}  # fmt: skip
# Headings that are parts of one name or prompt.
PARTS = words(
    other_words("parts"),
    r"(?:first|given|fore|last|family|sur|nick) ?names?|epithets?|prefix(?:es)?|suffix(?:es)?|root|syllables?",
    r"adjectives?|nouns?|verbs?|adverbs?|descriptors?|focus|themes?|subjects?",
    r"(?:part|word|half) ?(?:[0-9]|[a-d]|one|two|three)|^(?:first|second|third|last)(?: (?:part|word|half))?$",
    r"^(?:beginning|start|middle|end|ending)$",
)
# Headings that describe someone, where no column says who.
TRAITS = words(
    r"appearance|looks?|physique|build|face|skin|hair|eyes|clothing|clothes|speech|voice|manner(?:ism)?s?|quirks?|habits?|traits?",
    r"personality|demeanou?r|virtues?|vices?|flaws?|bonds?|ideals?|motivations?|motives?|goals?|secrets?|reputation|misfortunes?",
)
GOES_WITH_PARTS = words(r"names?|actions?|titles?", ALTERNATIVES["sexes"].pattern)
DETAIL_HEADING = words(
    other_words("then"), r"effects?|notes?|then|details?|meaning|what|hp|ac|hd|damage|cost|price|value|number|qty|page"
)

# The end of a cell that reads as an effect of a `Then` column.
EFFECT = regex(
    r"""(?:(?<![\w'’])(?<!to )(?<!not )(?<!n't )(?<!will )(?<!must )(?<!they )(?<!you )(?<!never )(?<! a )(?:stop|[Ss]top(?=;)|(?<=\. )Stop|roll again|go to [^.;]+|next [^.;]+ (?:[-+−][0-9]+|becomes .+)|check ["“].+"""
    r"""|(?:mark|advance|raise|lower|step|shrink|grow) [^.;]{1,40}|set [^.;]+ to [^.;]+|add \S+ to [^.;]+|\w+ [-+−][0-9]+|\w+ [-–0-9]+ becomes .+)(?:; ?|$))+$""",
)
