"""The small words by which `clauses.py` tells a condition from a statement. Each is a pattern that ignores case."""

# ruff: noqa: E501 (a pattern is easier to read on one line)

import re

from generator.model.text import LINE_BREAK
from generator.parse.patterns import regex
from generator.parse.rules.phrases import A_REROLL, A_TABLE, AN_ORDER, NUMBERS, SAME, SOME_DICE, TABLE


def _words(*patterns: str) -> re.Pattern[str]:
    return regex(rf"(?<!\w)(?:{'|'.join(patterns)})(?!\w)", re.I)


_CONJUNCTIONS = r"if|when(?:ever)?|unless|until|till|once(?! more| again| an? \w+ [^\W\d])|while|whilst|where(?:ver)?|provided|providing|assuming|supposing|given|(?:as|so) long as|as soon as|in case|except|otherwise|else|should"
_PLACES = r"in|inside|within|on|atop|upon|at|by|beside|near|under(?:neath)?|beneath|below|behind|among(?:st)?|amid|before|beyond|over|above|across|around|along|between|outside"
_PREPOSITIONS = rf"{_PLACES}|with(?:out)?|for|to|from|after|during|past|against|through(?:out)?|into|off|as|per|despite|versus|vs|towards?|(?:out|ahead|short|north|south|east|west) of|(?:far|away) from|(?:next|close|prior) to"
_DETERMINERS = (
    rf"the|an?|its|his|her|their|your|this|that|these|those|some|it|them|him|one|two|three|half|[0-9]+|{SOME_DICE}+"
)
_TIMES = r"(?:mid)?night(?:time|fall)?|day(?:time|light)?|dawn|dusk|dark(?:ness)?|noon|morning|evening|spring|summer|autumn|winter|time|turn|round|hour|watch|week|month|session|visit|rest"
_SAVES = r"saves?|saving throw|check|test"
_PLAYERS = r"victims|targets|survivors|winners|losers|sleepers|drinkers|searchers|witnesses|onlookers|characters?|pcs?|parties|players?|heroes|(?:spell)?casters|magic[- ]users|wizards|mages|clerics|fighters|elves|dwarves|halflings|humans|others|newcomers"
_HAPPENS = r"take|lose|gain|suffer|mark|get|find|receive|add|drop|note|erase|reduce|heal|recover|roll"  # With no choice or chance.
_TO_LEARN = r"to (?:see|determine|find|learn|discover|decide|get|identify|generate|reveal|know|fill|stock|name|describe|establish|create|flesh out|work out|figure out|pick|select|choose)"

SENTENCE_END = regex(
    rf"(?<!\bvs)(?<!\bp)(?<!\bpp)(?<!\bpg)(?<!\bcf)(?<!\be\.g)(?<!\bi\.e)[.!?;]+[\"”’)]*(?=\s|$)|{LINE_BREAK}", re.I
)
JOINT = regex(r"(\s*(?:[,:()\[\]—–=→+&]|->|(?<= )-(?= )|\.\.\.|…|\b(?:and|then|so|but|plus)\b)\s*)", re.I)

# These make a roll uncertain from anywhere in its sentence.
HEDGE = _words(
    r"(?<!see )(?<!determine )(?<!out )if|when(?:ever)?|unless|until|otherwise|(?<!thing )(?<!one )(?<!what )(?<!who )else",
    rf"or (?:choose|pick|select)|and (?:once |twice )?on (?:the [\w ]+ (?:table|chart)|{A_TABLE}+)|provided|assuming|(?:as|so) long as|in case|except|only|optional(?:ly)?|sometimes|occasionally|usually|perhaps|maybe|possibly",
    r"any(?:one|body)|every(?:one|body)|whoever|those who|(?:half|some|most|any) of (?:them|these|the party)|(?:of|half) the time",
    rf"per|apiece|daily|nightly|later|tomorrow|tonight|(?:days?|hours?|turns?|weeks?) on(?=,)|(?:each|every|next|first|second|at|by|after|before|once a|twice a) (?:{_TIMES})",
    r"(?:in|during) (?:spring|summer|autumn|fall|winter)|on an? (?:fail(?:ure|ed)?|success(?:ful)?|hit|miss|[0-9]+)",
    rf"chance|[0-9] on (?:an? )?{SOME_DICE}+|[0-9]+[- ]in[- ][0-9]+|[0-9]+ ?%|(?:{_SAVES})\b.*\b(?:or|negates?|avoids?)|to (?:avoid|resist|escape|dodge)",
)
MODAL = _words(r"may|might|could|can(?! (?:see|hear|smell))|either|allows?|lets?|permits?|grants?|entitles?|wish|want")
DENIAL = _words(
    r"no|not|neither|nor|never|cannot|\w+n['’]t|without|instead of|in place of|rather than|unlike|skip|ignore|avoid|nothing from"
)
# These speak of the roll from anywhere in its cell, so that to follow the order alone would be to follow half of it.
OF_THE_ROLL = _words(
    # How often, and whether at all.
    rf"twice|thrice|(?:\w+|{SOME_DICE}+) times|that many|repeat\w*|applies|instead(?=\W*$)|only (?:happens |occurs )?(?:once|at|by|in|if|when|on|for|during)",
    r"do (?:it|this|so)|(?:do not|don['’]t)(?=\W*$| if| when| unless)|(?:one|an?) roll|once (?:for|per) (?:each|every)|the (?:first|second) (?:if|unless)",
    rf"(?:{_SAVES}) (?:negates|avoids|prevents|to avoid)",
    # Which results stand.
    rf"re[- ]?roll\w*|duplicates?|differ|(?:be|are|all) different|(?:if|on an?|unless)\b[^.]*{A_REROLL}+|(?:counts?|treated|read) as an? [0-9]",
    r"(?:ignor|disregard|discard|skip|treat|count|exclud)\w* (?:this|that|it|any|all|further|results?|rolls?|an? [0-9]+|[0-9]+s?|\w+ results)",
    r"(?:pick|choos|select|keep)\w*(?=\W*$| (?:one|either|which|between|from|the (?:one|result))\b)|whichever|(?:your|their|\w+['’]s) (?:call|choice|pick)|on (?:it|that table) again",
    r"(?:keep|discard|drop|use|apply)\w* (?:one|two|three|[0-9])(?=\W*$| of)|(?<!it )(?:higher|highest|lower|lowest|best|better|worse|worst)(?=\W*$| (?:roll|result|one|of))",
    r"(?:keep|tak|us|appl|pick|choos)\w* (?:only )?the (?:more|most|less|least|first|second|last|\w+e(?:r|st))(?=\W*$| \w+\W*$| of)",
    # Its dice and modifiers.
    rf"(?:the|this|that|your|next|second|each|either|both) (?:rolls?|die|dice|totals?)|(?:use|using) an? {SOME_DICE}+",
    r"(?:dis)?advantage(?=\W*$)|modifi(?:er|ed)|halv\w+ the result|(?:add|sum)\w* (?:them|up)",
    r"(?:add|subtract)\w* (?:your|their|the (?:party|dungeon|current|depth|level|number))",
    rf"(?:add|subtract)\w* [+-]?(?:[0-9]+|one|two|three|{SOME_DICE}+)(?=\W*$|\W* (?:and|then|if|for|per|to (?:it|the result))\b|[.,;])",
    r"(?:(?:gets?|gains?|takes?|ha(?:s|ve)|at|with) |(?<!\w ))[-+−][0-9]+(?=\W*$| (?:if|for|per|when|in|at|to the result)\b)",
)

# How a clause opens.
OPENS_A_CONDITION = _words(rf"{_CONJUNCTIONS}|were|had|each|every|already|still")
OPENS_A_SCENE = _words(
    rf"(?:not |back |just )?(?:{_PREPOSITIONS})|(?!\w*thing)\w{{2,}}(?:ing|ed) (?:{_DETERMINERS}|they|you|so|there)|having|failing"
)
FINDS_THERE = _words(
    rf"(?:{_PLACES}) (?:you|it|them|(?:the|an?|its|his|her|their) (?!{_TIMES})\w+)[\w '’]*? (?:(?:is|are|lies?|stands?|sits?|rests?|hangs?|waits?) (?:{_DETERMINERS})|you (?:find|see|spot))"
)
A_COMMAND = _words(
    rf"[^\W\d]+(?<![^s]s)(?: (?:up|out|down|off|from|into))? (?:{_DETERMINERS})",
    r"take|find|get|win|pass|succeed|fail|save|pay|spend|search|dig|drink|eat|pray|wait|rest|stay|flee|fight|accept|agree|refuse|enter|try|choose|bet|gamble",
)
BEFALLS = _words(
    rf"(?!(?:take|find|get|drop) (?:the|it|them|him|her|away|out|{_PREPOSITIONS})\b)(?:{_HAPPENS})|you|{_DETERMINERS}|{_PREPOSITIONS}"
)
A_SUBJECT = _words(
    rf"the|an?|it|its|he|she|they|you|his|her|their|your|this|these|there|both|which|who|whose|{AN_ORDER}+|{A_REROLL}+"
)
A_THING = regex(rf"\w+[^s\W]s\b|{A_TABLE}")
A_QUANTITY = regex(rf"(?:an? |[0-9]+ ?|{SOME_DICE}+ )[^\W\d]", re.I)
A_PROVISO = regex(
    r"(?:only|otherwise|else|or|optional(?:ly)?|not|(?:it |this )?(?:costs|requires|needs))\b|.*\b(?:only|once)$", re.I
)

# Before an order. Only these may stand between the start of its clause and its verb.
LEADS_IN = regex(
    r"\W*(?:(?:you|we|the (?:party|group)|(?:the )?(?:gm|dm|referee|warden|judge|keeper)|must|should|will|(?:ha(?:ve|s)|needs?|please|remember|be sure|(?:it(?: is|['’]s) )?(?:time|necessary)) to|go ahead|please|simply|just|now|first|next|finally|also|additionally|immediately|instead|randomly|secretly)\b\W*)*"
    r"|\W*(?:determine|generate|decide|find|create)d? [\w '’]*by ",
    re.I,
)
HOLDS = regex(
    r"\b(?:of|with|worth|is|are|ha(?:s|ve)|(?:hold|contain|find|gain|yield|drop|guard|offer)(?:s|ing)?|gets?|receives?|carr(?:y|ies|ying)) $",
    re.I,
)
ANYWAY = _words(r"either way|in (?:any|either) case|regardless|in addition")
AFTERWARDS = _words(r"after that|afterwards?")
PURPOSE_FIRST = _words(
    rf"{_TO_LEARN}|for (?:its|their|his|her|what|which|details|more|(?:the )?(?:type|kind|contents))"
)
A_STATE = regex(rf"(?!\w*thing)\w{{3,}}(?:ed|ing|ly|ground|doors|wise|forth|after)|{_TIMES}|alone|asleep|awake", re.I)
A_PREPOSITION = _words(_PREPOSITIONS)
A_LABEL = regex(r"\s*[\w'’-]+(?: [\w'’-]+){0,2}:")
A_CASE = regex(
    rf"(?:\S+ ){{0,2}}(?:fail(?:ure|ed|s)?|succe(?:ss|eds)|pass|hit|miss|win|lose|odds?|evens?|heads|tails|yes|no|{_TIMES}|indoors|outdoors|underground|mounted|afoot|\w*armou?red|unarmed|encumbered|resting|camping|alone|slain|caught|killed|defeated|searched|opened|forced(?: open)?|touched|disturbed|examined|eaten|{_PLAYERS})",
    re.I,
)
A_KEY = regex(rf"(?:\S+ )?[0-9]+(?: ?[-–] ?[0-9]+|\+| or \w+)?|(?:roll )?(?:an? )?{SOME_DICE}+", re.I)
A_FIELD = _words(
    r"treasures?|loot|rewards?|prize|contents?|contains|inside|pack|pockets?|purse|pouch|name|weapon|gear|carr(?:ies|ying)|effects?|results?|type|kind|details?|also|bonus"
)

# After it.
PURPOSE = _words(
    rf"(?!.*\b(?:each|every|two|three|four|both|terrain|region|season|level|current|appropriate)\b)(?:{_TO_LEARN}|for(?! (?:all|any|up to|[0-9{SOME_DICE}]))|as (?:its|their|his|her|an?|the) \w+$)"
)
REFERENCE = _words(
    r"(?:see |on |at )?(?:pages?|pp?|pg)\b\.? ?[0-9]+|(?:see |in |from )(?:the )?(?:[\w'’\"“”-]+ ){0,4}(?:chapter|appendix|section|book|rulebook|rules|guide|manual)|(?:see )?(?:below|above)|(?:chapter|appendix|section) \w+$"
)
OF_THE_RESULT = _words(
    r"worth|no effect|(?:doubl|tripl|halv)\w+ (?:the|its|their|them|both)|(?:combin|merg|blend|mix|stack|weav|fus|mash|layer)(?:e|ing)?|(?:let|have) them"
)
GOES_ON_TO = _words(
    rf"(?:also )?(?:{_HAPPENS}|combine|describe|make|give|hand|double|triple|check|continue|carry on|apply|put|place|increase|raise|play|narrate|record|write|interpret|keep (?:it|this|both)|save|test)"
)
ANOTHER_TABLE = regex(rf".*\b(?:{TABLE})\b", re.I)

# Beside a link that no order holds.
BEFORE_A_DOUBTFUL_LINK = regex(
    r"\b(?:roll(?:s|ing)?|consult)\b[^,:(]*$|^(?:on an? [0-9]|do not|don['’]t|never|no need)|\bchance\b|[0-9]%|[0-9][- ]in[- ][0-9]"
    r"|[-+−][0-9]+ (?:to|on) (?:the )?$|(?<!\w)[-−][0-9]+ $|\b(?:safe|free|exempt|protect\w+|shelter\w*) from (?:the )?$"
    rf"|(?:{DENIAL.pattern}(?:[\w ]* (?:see|use|check))?|\b(?:choose|pick|select)\b.{{0,20}}) ?(?:an? |the |any )?$",
    re.I,
)
# A clause with one of these speaks of the table itself, so a link in it stands for no one result.
OF_TABLES = {"roll", "rolls", "rolled", "rolling", "reroll", "rerolled", "result", "results", "entry", "entries", "row", "rows",
             "line", "lines", "chapter", "appendix", "modifier", "choose", "chooses", "choice", "select", "selects", "ignore",
             "ignored", "skip", "skipped", "disregard", "omit", "reset", "shuffle", "described", "listed", "detailed", "rules", "stats"}  # fmt: skip
CHANGES_THE_TABLE = regex(
    r"(?:^ ?(?:add|remove|strike|cross|swap|erase|delete|insert|subtract|more on)|\b(?:bonus|penalty|(?:dis)?advantage))"
    r"\b.* ?\b(?:to|from|on|off|in|into)(?: the)? $|\b(?:treat|picks? from|decides? on(?: an?)?) $",
    re.I,
)
AFTER_THE_TABLE_ITSELF = regex(
    rf" (?:\w+ ){{0,2}}applies| uses? an? {SOME_DICE}+(?!\w)| \(?(?:[-+−#]?[0-9]+|{SOME_DICE}+)\)?$", re.I
)
OF_A_WHOLE_CLASS = regex(  # "Any monster" and "your next gem" are no one result.
    r"\b(?:all|any|each|every|next|future|further|your|(?<!an)other|last|(?:best|worst|rest) of)(?: of)?(?: the)? $",
    re.I,
)
AFTER_A_DOUBTFUL_LINK = regex(
    r"(?: (?:appears?|arrives?|comes?|shows? up|(?:is|are) (?:here|present)))?,? \(?"
    r"(?:(?:only )?(?:if|when|unless)\b(?![^.]* you )|(?:but )?only (?:at|after|by|in|on|during|if|when)\b|[\w ]*only\)|[0-9]+ ?%|[0-9][- ]in[- ][0-9])",
    re.I,
)
ON_A_CONDITION = regex(
    rf"(?:at|by|after|in) (?:{_TIMES})[,:]|(?:during|maybe|perhaps|possibly|optionally|sometimes)\b|.*\bonly[,:]|on an? (?:fail|succe|hit|miss)|.*\b(?:{_SAVES})\b.*\bor\b",
    re.I,
)
NEVER_THERE = _words(r"not|never|cannot|\w+n['’]t")
BRINGS_A_RESULT = regex(  # What may stand before a link in the plural, or one that is called a table.
    rf"(?:^|[^\w\s]|{SOME_DICE}|\b(?:an?|some|several|more|random|^the|^as|and|or|plus|by|(?:off?|on|from|using|via|per)(?: the)?|[0-9]+|{'|'.join(NUMBERS)}))\s*$"
    r"|\b(?:(?:sell|buy|demand|want|seek|need|steal|chase|bring|wear|hide|meet|encounter|spot|hear|face)s?|\w+(?:ing|ed)|stolen|hidden|broken) $",
    re.I,
)
ONE_OF_THEM = regex(r"\ban? (?:(?!the |to |from )[\w-]+ ){0,2}$", re.I)  # "A tired [Job]", "a line of [Foe] tracks".
A_LINKING_VERB = regex(r"(?<!there)(?<!inside) (?:is|are|be|becomes?) $", re.I)

# Beside a slot or a link. With these, one plain draw is not what is asked for.
BEFORE_NO_PLAIN_DRAW = regex(
    r"\b(?:(?:choose|pick|select)s? (?:an?|any|one|two|three)|choice of(?: an?)?|same|previous|(?:up to|at most|at least) \S+|(?:not|n['’]t|never) use(?: the)?) $",
    re.I,
)
AFTER_NO_PLAIN_DRAW = regex(
    r"s?,? \(?(?:of [\w '’]{1,20} cho(?:ice|osing)|(?:your|\w+['’]s) (?:choice|pick)|chosen by|for (?:each|every)|per (?:player|character|pc|person|level)"
    rf"|re-?roll(?:ing)?(?! (?:any |all )?(?:{SAME}))|(?:ignor\w+|exclud\w+|except|result|row|entry) (?:results? |rolls? )?(?:of )?[0-9]+s?|roll (?:an? )?{SOME_DICE}+(?=\)))(?!\w)",
    re.I,
)
