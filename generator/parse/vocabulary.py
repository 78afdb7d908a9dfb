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
           "twelve": 12, "twenty": 20, "hundred": 100, "a pair of": 2, "a couple of": 2, "a single": 1}  # fmt: skip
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

_ROLL_AS_A_WORD = either(
    r"roll|throw|(?:cast|toss|use)(?= \w+ (?:dice|die)\b| (?:an? )?[0-9]*d[0-9])",
    r"wirf|wurf|ки(?:нь|дай)|lan[czç](?:e[rz]?|a[rd]?)\b|tir(?:a[rd]?|ate|e[rz]|ada)\b",
    r"jet(?:ez|te)\b|rol(?:e um|e \d|ar\b|agem)|rzu[cćt]|gooi|slå\b|heitä",
)
_ROLL = either(rf"\b{_ROLL_AS_A_WORD}", "würf|брос")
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
    r"^\W*(?:roll|throw)(?: a die| one die| once)?[.:]$",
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
ENDS_IN_DICE = phrases(r"d[0-9%]+\W*$")
INTRODUCES_RESULTS = phrases(r"\b(?:table|list|below|following|determine|choose)\b", ENDS_IN_DICE.pattern)
STEPS = words("steps?|procedure|sequence|in order|follow these|do the following|example|then:", other_words("steps"))
FOR_INITIATIVE = words(r"rolls \S+ (?:\S+ )?for initiative|sides? roll \S+ for initiative")  # A round's order follows.
RANDOM = words("random|oracles?", r"zufall\w*|al[eé]at[oó]\w+|casual[ei]|случайн\w+")
LEFT_TO_CHANCE = words(
    other_words("left to chance"),
    r"random\w*|oracles?|generators?|encounters?|rumou?rs?|events?|omens?|mishaps?|complications?|weather|loot",
    r"wandering|trinkets?|reactions?",
)
A_TEST = words(
    "(?<=make a )\\w+ roll|checks?|saves?|saving throws?|tests?"
)  # Each game rolls these on dice of its own.
A_LOG = words("logs?|history|sessions?|examples?|samples?|so far|rolls made|we rolled")
LOG_COLUMNS = words("sessions?|dates?|players?|roller|rolled by|attempts?")
SEVERAL_TABLES = words("tables|lists|charts|(?:each|every|any|either) table")
ALL_TABLES = words(
    r"(?:each|every|all|both|either|these)(?: of)?(?: the| these)?(?: \w+)? tables?|the (?:following tables|tables (?:below|here|in this|on this|that follow))"
)
NAMES_THIS_TABLE = words(r"this (?:table|chart)|(?:table|chart) (?:below|above)|(?:following|above) table|columns?")
OF_ROLLING = phrases(_ROLL, r"\b(?:re-?roll|dice|die\b|columns?|[0-9]*d[0-9])")
POINTS_ONWARD = phrases(
    r":$|\b(?:below|following|next table)\b|\bthe (?:\S+ ){1,5}(?<!above )(?<!this )(?<!the )table\b"
)  # Not at the one above.
ONLY_NUMBERS_THE_ROWS = phrases(r"^(?:\W*|no\.?|nr\.?|results?|resultado|résultat|ergebnis)$")
ENDS_A_TITLE = phrases(r" ?(?:$|[)\]:,+]|table)| \([^()]*\)$")  # After its dice.
A_COIN = words(r"coins?|flip\w*|toss\w*")
FOR_EACH_ROW = words("(?:for|on) (?:each|every) (?:line|row|entry)|separately|independently")
FOR_EVERY_ITEM = words("for (?:each|every)(?! column)", "against", "compare")
ON_A = either("on(?: an?)?", other_words("on a"))
AND_OR = either("and|or", other_words("and"), other_words("or"))
ON_A_ROLL_OF = phrases(
    rf"(?:{ON_A}|if you roll an?|with an?) (?:(?:roll|result) of )?(?P<key>[0-9][^,:]{{0,14}}?)(?:[,:]|\.{{3}}|…)\s+"
)
ROLLS_FOR_OPTIONS = phrases(  # It opens its sentence or stands in brackets, in the last line before the options.
    r"(?:(?:^|(?<=[.:!\u2028])) ?roll (?:an? )?|(?P<bracket>\()(?:roll )?|^)(?P<dice>[0-9]*d[0-9]+)"
    r"(?(bracket)\)|(?: (?:(?P<purpose>for|to)|and (?:consult|see)) [\w ]{1,40})?)"
    r"(?:[:.]|\.(?P<more> [^\u2028]*))? ?\u2028"
)
RESULT_LINE = phrases(rf"^(?:result|{other_words('result')}) ?:")
ODD_OR_EVEN = phrases(r"(?:any )?(?:(?P<odd>odd)|even)(?:s| numbers?| rolls?| results?)?")
ANY_OTHER_ROLL = phrases(
    r"otherwise|else|(?:anything|everything) else|(?:any |all )?others?(?: rolls?| results?)?|(?:the )?rest"
)
A_TABLE_OF_CHANCE = words(
    r"(?<!time)tables?(?! of contents| rules| manners)|rumou?rs|omens|mishaps?|trinkets|complications"
)
HOW_TO_ROLL = phrases(r"how to (?:roll|use|read)\b.*|using (?:this|the) .*|instructions|usage")
ONLY_A_TABLE = phrases(r"(?:the )?(?:table|results|outcomes)")
SAYS_HOW = phrases(r"\([^()]*\b(?:keep|take|drop|(?:dis)?advantage|columns?)\b")  # In a title's brackets.
YES_OR_NO = phrases(r"(?!wh(?:o|at|ere|en|y|ich)|how|need|want).*\?$")
CONTINUED = phrases(r"\bcont(?:inued|'?d|\.)")

# Dice in words

_DICE = either("dice|die")
# A quick test, of lower-case text, that most sentences fail. Each pattern that `in_notation` uses needs one of these.
MAY_NAME_DICE = regex(r"d[0-9]|d(?<=[0-9]d)|die|dice|side|percentile")
COUNTED_DICE = phrases(
    rf"\b(?P<count>{NUMBER})(?: | ?[x×] ?| {_DICE} \()d(?P<sides>[0-9]{{1,3}})(?:'?s)?\b(?: {_DICE})?(?:(?<=s)\))?"
)
SIDED_DICE = phrases(
    rf"\b(?:(?P<count>{NUMBER}) (?:ordinary |standard |plain |normal |regular |fair )?)?(?P<sides>{NUMBER})[- ]side(?:d(?: {_DICE})?|rs?)"
)
PLAIN_DICE = phrases(
    rf"(?:(?<=roll |hrow |olls |cast |toss |grab )|(?<=roll: )|(?<!the )(?<!of )(?=\w+ dice\b[^.]*\b(?:high|low)e[rs]))(?P<count>(?!one |1 |a single){NUMBER}) (?:ordinary |standard )?{_DICE}\b"
)
ONE_PLAIN_DIE = phrases(r"(?<=roll |hrow )(?:a|one) die(?=,? (?:and|then) (?:add|subtract) (?:[0-9]|one|two|three)\b)")
SHORT_DICE = regex(r"(?<=[Rr]oll |hrow )([1-9])D\b")  # "Throw 2D."
FATE_DICE = words(r"(?:four|4|the) (?:fate|fudge) dice")
PERCENTILE_DICE = words(rf"percentile(?: {_DICE}|s)")
TWO_KINDS_ADDED = phrases(r"(?<=[0-9]) (?:and|plus) (?:an? )?(?=[0-9]?d[0-9]+\b[^.]*\b(?:add|sum|total|together))")
SOME_DICE = words(
    rf"(?:number of|pool of|as many) (?:d[0-9]+s?|{_DICE})|(?:dice|your) pool|[xn]d[0-9]+|[0-9]d[0-9]+ dice(?=,? and (?:keep|take|use|count))",
    rf"(?:[0-9]*d[0-9]+s?|{_DICE}) (?:per|for (?:each|every)) (?:points?|levels?|ranks?|dots?)",
)
TIMES = words(rf"(?P<word>{either(*REPEATS)})|(?P<count>{NUMBER}) times")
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
MAY_KEEP = phrases(_DROP, _IGNORE, _KEEP, _TAKE)  # How `KEEPS` and `KEEPS_PLAINLY`, which are slow to compile, start.
THE_OTHER_END = phrases(rf" and (?:the )?(?:{_HIGH}|{_LOW})\b")  # After "drop the highest".
KEEPS_PLAINLY = phrases(rf"\b(?:(?P<drops>{_DROP})|{_KEEP}) {_WHICH}")
ADVANTAGE = words(r"(?P<worse>disadv(?:antaged?)?)|adv(?:antaged?)?")
WITH_ADVANTAGE = words(r"(?:with|at) (?:dis)?advantage(?! (?:if|when|on|against|unless|while))")
EXPLODING = phrases(r"(?P<explodes>exploding)(?=\)|\.?$| damage\b)")  # Not "1d4 exploding barrels".
ONE_AT_A_TIME = words("each|twice|times|separately")
FOR_A_PURPOSE = words(r"for|to|on|per|each|every|against|of|plus|if|instead", r"^ ?\+ ?[^\W\d]+")
SCORE = words(r"scores?")  # As a heading, it may be a character's or the dice's.
A_SECOND_ROLL = phrases(r"\bthen (?:roll |an? )*(?:again|[0-9]*d[0-9])|\bsub-?(?:list|table|item|entr)")
MARKED_WITH_A_SIGN = phrases(r"\[[-+−]\]")  # Advantage, in games where either end may be the better.
SAYS_TO_ROLL_AGAIN = phrases(  # Not "Roll again next round".
    r"^\W*(?:roll (?:again|twice)|re-?roll)(?: more| twice)?"
    r"(?:\W*$| on this\b|\W+(?:and )?(?:combin|ignor|add|keep|us|tak|appl|mix|re-?roll))"
)
ANOTHER_ROLL = words(r"attacks?|saves?|saving throws?|damage|initiative|ability scores?|hit points|checks?")
# What a sentence offers besides the usual roll: "(2d6 and take the lowest in winter)", ", or 3d6 with a guide".
ASIDE = phrases(r" ?\([^()]*\)|[,;] or (?:else )?[^.;]*")

# Dice that measure something, and so are not the die of a table

MEASURE = either(
    r"(?:\w+ )?(?:damage|dmg)|hp|hit points?|healing|points?|xp|[cegps]p|gold|silver|copper|coins?|credits?",
    r"seconds?|rounds?|turns?|minutes?|hours?|days?|weeks?|months?|years?|times",
    r"feet|foot|ft|yards?|miles?|met(?:er|re)s?|km|leagues?|hexes|squares|lbs?|pounds?|kg|charges?|uses|doses?",
    r"str|dex|con|int|wis|cha|wil|stress|per|on|to|for|and|or",
)
A_MEASURE = phrases(rf"^ {MEASURE}\b")
MEASURED = phrases(rf"^ (?!(?:per|on|to|for|and|or|times)\b){MEASURE}\b")
SO_MANY_ROLLS = phrases(rf"^ times\b(?! {NUMBER}\b)")  # "Roll 1d4 times", but not "2d6 times ten".
FOR_SOMETHING_ELSE = phrases(
    r"^ (?:for|of) (?:\w+ )?(?:damage|initiative|hit points|hp)\b|^ to (?:hit|attack)\b",
)
COUNTS_SOMETHING = re.compile(  # "2d6 pilgrims"
    r" (?!(?:on|to|for|and|or|in|at|of|is|as|per|plus|minus|with|when|if|each|every|twice|then|below|here|against|once|using|tables?|chart|list|dice|die|rolls?|results?|determines?|decides?|gives?|random|can|may|will|must|explodes?)\b)[a-z]{3,}"
)
AN_ARTICLE = phrases(r"^(?:an?|the) $")  # "A d6 decides" is of the die itself.
ALSO_MEASURED = phrases(r"(?: \w+){0,3},? \(?(?:and|or|plus) ")
DEALT = phrases(
    r"\b(?:deal|take|suffer|lose|gain|regain|heal|inflict|cost|last|pay|cause|recover|restore|contain|hold|ha[sv]e?"
    r"|(?:hit|hurt|bite|burn|strike|struck)s? for|do|doe|are|by|after|within|worth)(?:s|ing)? (?:an? )?(?:extra |additional |further )?$"
)
# "2d6-2 (minimum 1)", and "1d4-2 guards, to a minimum of 1".
_BOUND = rf"(?:(?:to|with|but) )?(?:a )?(?:(?P<least>min(?:imum|\.)?|at least|{other_words('minimum')}|(?:never|no|not) (?:below|(?:less|fewer|lower) than))|max(?:imum|\.)?|at most|capped at|{other_words('maximum')}|(?:never|no|not) (?:above|(?:more|higher) than)):?(?: result)?(?: of)? ?(?P<number>[0-9]{{1,6}})"
BOUND = phrases(
    rf"(?P<things>(?: (?!(?:plus|minus|per|and|or|for|times|each|every)\b)[^\W\d]+){{0,3}}?)(?:(?P<bracket> ?\()|,? ){_BOUND}"
    r"(?(bracket)\)|(?= ?(?:$|[,;:)]|\.(?![0-9]))))"
)
NOT_A_SUM = phrases(r"^ (?:of|is|are|in|has|have|will|with|leaders?|chiefs?|captains?|boss|chance)\b")

# Dice that are not meant to explode, in "Lose 2d6! Then run."
EXPLOSION_GOES_ON = re.compile(r" ?[-+×*)\],:;]| [a-z]| [A-Z]{2}")

# The heading of a column of numbers

ROLL_WORDS = {"roll", "rolls", "rolled", "die", "dice", "throw", "percentile", "wurf", "würfel", "würfelergebnis", "бросок", "кость",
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
WEAPON = (
    r"(?:sword|dagger|knife|axe|mace|club|cudgel|spear|(?<!rain)(?<!el)bow|sling|staff|hammer|flail|blade|pistol|rifle"
    r"|\bgun|shotgun|musket|weapon|rapier|scimitar|cutlass|sab(?:re|er)|halberd|glaive|\bpike|\blance|javelin|trident"
    r"|\bmaul|morning ?star|\bwhip|hatchet|sickle|scythe|polearm)"
)
RATED_BY_A_DIE = phrases(rf"{WEAPON}|\b(?:die|dice|(?:un)?trained|skills?)\b")  # As a label: "Light weapons (d4)".
A_STAT_LINE = phrases(rf"{STATISTIC.pattern}:? ?[0-9]*d[0-9]")  # "Damage: 1d4"
LOOKED_UP = phrases(
    rf"\b(?:based on|according to|depend\w+ on|by|equal to|matching) (?:\S+ ){{0,4}}{STATISTIC.pattern}"
)
OTHER_SCALES = words(r"ages|years?|weeks?|months?|floors?|chapters?|areas?|players|points|miles|feet|range|distance")
MODIFIED_HEADING = phrases(r"\b(?:adjusted|modified|total|mod|modifiers?)\b|\+ ?(?:[^\W\dd]|d[^\d%]|$)")
SAYS_NOTHING = {"", "result", "results", "effect", "effects", "outcome", "type", "description", "entry", "item",
                "roll", "die", "dice"}  # fmt: skip
LEFT_BY_DICE = phrases(
    r"[(\[] ?(?:(?:choose|pick) or)? ?(?:roll|or|/)? ?(?:or (?:choose|pick))?(?:[)\]]|$)"
    r"|\b(?:roll(?: an?)?|dice:)\W*$|^roll(?: an?)? +(?:for|on)\b"
)

# Shares in place of a die

CHANCE_HEADING = words(
    r"chances?|probability|prob|odds|likelihood|percent(?:age)?|frequency|freq", other_words("chance")
)
WEIGHT_HEADING = words(r"weight(?:s|ing)?|wt|shares?", other_words("weight"))
WEIGHTED = words("weighted|weightings?|(?:more|less|as) likely")
TOTAL = phrases(r"(?:total|sum):?")
MASS = words(r"lbs?|pounds|kg|g|oz|stones?|slots?|coins|cn|tons?")
UNIT = words(MASS.pattern, r"[cegps]p|xp|ft|feet|k?m|miles|days|hours|turns|rounds")
PRICED = words(r"slots?|cost|price|encumbrance")
GOODS = words(
    r"items?|goods|wares|weapons?|armou?r|slots?|cost|price|value|encumbrance|gear|equipment|inventory|carry|load"
)
A_CIRCUMSTANCE = words(
    r"terrain|skills?|levels?|class|conditions?|situation|locations?|region|season|area|task"
)  # Each has a chance of its own.
LOWEST_ROLL = words("min|minimum|from|low|start")
HIGHEST_ROLL = words("max|maximum|to|high|end")
OUTCOME_HEADING = words(r"results?|outcomes?|encounters?|events?|entry")
IN = either("in")  # 2 in 6.
A_RULE_NOT_A_RESULT = phrases(r"^(?:[-+−][0-9]|(?:on an?|if|add|subtract|apply|roll|then|compare|consult)\b)")

# How the columns are rolled

COLUMN = words("columns?", other_words("column"))
ROLLED_HEADING = phrases(r"\((?:roll (?:again|separately)|(?:new|second|2nd|separate) roll)\)")
ROLLS_A_COLUMN = phrases(
    rf"{_ROLL}[^.]{{0,40}}(?:for|to (?:\w+ )?(?:which|the|a)) (?:the )?column\b(?! (?:of|for|that))"
)
ROLL_IN_A_COLUMN = phrases(
    r"\b(?:re-?)?roll (?:\w+ )?(?:in|on) (?:the )?[\"“‘']?(?P<name>[\w -]{1,40}?)[\"”’']? column\b"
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
                     "common|uncommon|rare|legendary|cheap|fine|poor|average|rich|wealthy|mild|severe|safe|risky|dangerous",
                     other_words("degrees")),
    "sexes": words("male|female|masculine|feminine|neutral|unisex|men|women|boys?|girls?", other_words("sexes")),
    "peoples": words("humans?|el(?:f|ves|ven|vish)|dwar(?:f|ves|ven|vish)|halflings?|orc(?:s|ish)?|gnom(?:es?|ish)|goblins?"),
    "classes": words("(?:fighter|warrior|cleric|priest|wizard|mage|magic-user|rogue|ranger|druid|bard)s?|thie(?:f|ves)"),
    "opposites": words("success|failure|good|bad|evil|boons?|banes?|mishaps?|fortunes?|friendly|hostile|lawful|chaotic",
                       "positive|negative|neutral|blessings?|curses?"),
    "kinds of attack": words("melee|ranged|missile|slashing|piercing|bludgeoning|fire|cold|lightning|acid|poison|psychic"),
    "climates": words("hot|warm|cold|cool|temperate|tropical|wet|dry|calm|stormy|fair|foul|rainy|sunny"),
    "surroundings": words("indoors?|outdoors?|inside|outside|land|sea|air|water|surface|underground|above|below|near|far"),
    "ranks": words("novice|apprentice|journeyman|veteran|expert|master|elite|young|adult|old|ancient"),
    "settlements": words("(?:thorp|hamlet|village|town|capital|outpost|castle|port)s?|city|cities|metropolis"),
    "odds": words("(?:un)?likely|even|certain|impossible|50/50"),
    "states": words("peace(?:time)?|war(?:time)?|early|late|upper|lower|inner|outer|awake|asleep|alive|dead|light|dark(?:ness)?"),
    "directions": words("north|south|east|west"),
}  # fmt: skip
A_SETTING = phrases(
    r"(?:in|on|off|at|by|near|during|under|above|below|before|after|if|when|with|without|vs\.?|against) \w"
)
BY_SOMETHING = phrases(r"\b(?:by|per) (?!the|night|day\b)(?-i:[a-z]+|[A-Z][a-z]+)(?: of \w+| level| type)?(?=\)?$| \()")
AN_ASPECT = words("colou?rs?|traits?|types?|details?|features?|parts?|words?|sizes?|quirks?")
NAMES_THINGS = words("names|name generator|generator|sparks?|prompts|mash-?ups?")
HOLDS_TABLES = words(RANDOM.pattern, "generators?|tables")  # Of a chapter.
IN_A_FIXED_ORDER = words(
    r"keys?|keyed|maps?|rooms|areas|contents|index|order|top|rules|tips|questions|principles|how",
    r"making|creating|creation|scores|attributes|phases",
)
A_GENERATOR = words("generators?|builder")
NAME = words("names?|meaning|translation")
# Headings that are parts of one name or prompt.
PARTS = words(
    other_words("parts"),
    r"(?:first|given|fore|last|family|sur|nick) ?names?|epithets?|prefix(?:es)?|suffix(?:es)?|root|syllables?",
    r"adjectives?|nouns?|verbs?|adverbs?|descriptors?|focus|themes?|subjects?",
    r"(?:part|word|half|spark|column|^name) ?(?:[0-9]|[a-d]|one|two|three)|^(?:first|second|third|last)(?: (?:part|word|half))?$",
    r"^(?:beginning|start|middle|end|ending)(?: [a-d0-9])?$",
)
GOES_WITH_PARTS = words(r"names?|actions?|titles?", other_words("name"), ALTERNATIVES["sexes"].pattern)
DETAIL_HEADING = words(
    other_words("then"),
    r"effects?|notes?|then|details?|meaning|what \w+|hp|ac|hd|damage|cost|price|value|worth|weight|rarity|duration",
    r"number|qty|quantity|amount|page",
)

# The end of a cell that reads as an effect of a `Then` column.
EFFECT = regex(
    r"""(?:(?<![\w'’])(?<!to )(?<!not )(?<!n't )(?<!will )(?<!must )(?<!they )(?<!you )(?<!never )(?<! a )(?:stop|[Ss]top(?=;)|(?<=\. )Stop|roll again|go to [^.;]+|next [^.;]+ (?:[-+−][0-9]+|becomes .+)|check ["“].+"""
    r"""|(?:mark|advance|raise|lower|step|shrink|grow) [^.;]{1,40}|set [^.;]+ to [^.;]+|add \S+ to [^.;]+|\w+ [-+−][0-9]+|\w+ [-–0-9]+ becomes .+)(?:; ?|$))+$""",
)
