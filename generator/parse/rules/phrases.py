"""The everyday words by which a cell asks for another roll, or holds one back. Each is a pattern that ignores case."""

# ruff: noqa: E501 (a pattern is easier to read on one line)

NUMBERS = {"a": 1, "an": 1, "one": 1, "once": 1, "two": 2, "twice": 2, "three": 3, "thrice": 3, "four": 4, "five": 5,
           "six": 6, "seven": 7, "eight": 8, "nine": 9, "ten": 10, "twelve": 12, "a couple of": 2, "a pair of": 2}  # fmt: skip

ROLL = r"roll|draw|make(?= \S+ (?:more )?rolls)|throw(?= (?:again|twice|on)\b)"
REROLL = r"re-?roll"
AGAIN = r"again|once more|once again|another time|one more time|a second time|anew|over(?=\W*$)"
ANOTHER = r"another|one more|an? (?:second|extra|additional|further)"
TIMES_IN_A_WORD = r"once|twice|thrice"
TIMES = r"(?:more |additional |extra |further )?(?:times?|[x×])"
MORE = r"more"
ROLLS = r"(?:more |additional |extra |further |random )?(?:re-?rolls?|rolls?|draws?|results?|items?|entries)"
DIFFERENT = r"different|distinct|unique"
TAKE_FROM = r"take|draw|generate|gain|get|(?:pick|choose|select)(?=.{1,12} at random)"  # "Take two from Gems".
ON = r"on|from|in|using|against"
WITH_DICE = r"(?:(?:but|and) )?(?:this time |only )?(?:on|with|as|using|use|only)"
THE = r"the|an?|each|both"
TABLE = r"(?:sub-?)?(?:tables?|charts?|lists?|columns?)"
THIS_TABLE = rf"(?:(?:{ON}) (?:this|the same|this same|the) (?:{TABLE})(?: above| instead)?|here|(?:this (?:result|one)|the die)(?=\W*$))"
INSTEAD = r"instead|this time"
WHERE = rf"below|above|{INSTEAD}"
AND = r"and|then|plus"
ADD = r"at|with(?: a)?|(?:and )?add|adding|plus"
SUBTRACT = r"(?:and )?subtract|subtracting"
TO_THE_ROLL = r"bonus|penalty|modifier|(?:to|from) the (?:roll|result|total|die)"
IGNORE = r"ignor(?:e|ing)|disregard(?:ing)?|discard(?:ing)?|re-?roll(?:ing)?|skip(?:ping)?|excluding|except|not counting|no|without"
FILLER = (
    r"anything|any|all|further|additional|other|subsequent|more|another|the|an?|of|on|or|and"
    r"|rolls?|results?|rows?|entries"
)
DUPLICATES = r"duplicates?|dupes|repeats?|doubles|repetitions?|replacement|same(?: \w+)? twice"
THIS_ROW = r"this(?: one| result| row| entry| roll| line| number)?(?: again)?"
# A clause asks for different results if it has a word for differing, or for sameness and a denial, and no unknown word.
DIFFER = rf"{DIFFERENT}|differ"
SAME = r"same|alike|match\w*|duplicat\w+|dupes|repe(?:at|tition)\w*|twice"
REFUSED = r"no|not|never|don['’]t|cannot|can['’]t|without|avoid\w*|re-?roll\w*|ignor\w+|discard\w*"
ABOUT_RESULTS = r"all|each|both|they|the|an?|any|for|one|two|three|results?|rolls?|must|should|may|can|do|be|is|are|count|allowed|time|but|and|if|come|up"
IF_IT_RECURS = r"if (?:it|this|you)[\w ]{0,30} again"
BETTER, WORSE = r"higher|highest|better|best", r"lower|lowest|worse|worst"
OR_MORE = r"\+| or (?:more|higher|above|greater)"
ABOVE = r"above|over|higher than|greater than"
# What may follow a re-roll and still leave it a plain order to roll this table.
GOES_ON = r"and|then|until|but|combining|keeping|taking|applying|using both|for an? (?:second|further|additional)"
COMBINE = r"(?:and )?(?:combin(?:e|ing)|us(?:e|ing)|apply(?:ing)?|tak(?:e|ing)|keep(?:ing)?)(?: both| all| them| the)+"
COMBINED = rf"(?:{COMBINE})(?: results| rolls| effects)?|and combine"

SEE = r"see(?: also)?|consult|refer to|cf\.?|check|use|as per|per|go to|look (?:it )?up(?: on| in)?|according to|as on"
# These hold a roll back from anywhere in its sentence,
CONDITION = (
    r"(?<!see )(?<!determine )if|when(?:ever)?|unless|otherwise|else|optional(?:ly)?|per|chance"
    r"|any(?:one|body)|whoever|those who|sometimes|occasionally|usually|perhaps|maybe|of the time|half the time"
    r"|(?:each|every|next|at|by|after|before) (?:time|day|night|dawn|dusk|turn|round|hour|watch|week|session|morning)"
    r"|tomorrow|on an? (?:fail(?:ure|ed)?|success(?:ful)?|hit|miss|\d+)|\d+[- ]in[- ]\d+|\d+ ?%"
    r"|(?:in|during) (?:spring|summer|autumn|fall|winter)|should (?:you|they|the|it|an?)"
)
# these from earlier in its own clause,
LEAVE = r"allows?|lets?|permits?|may|might|can|could|or|either|only|while|during|later|then on"
# or as the opening of an earlier clause: "With a guide, …", "Assuming they win, …",
SETS_A_SCENE = (
    r"(?:with|within|without|in|on|at|by|for|to|from|under|over|above|below|beyond|past|among|near|inside|outside|against|upon|after|before(?! you [a-z]+s)|first|second|third|(?!\w*thing)\w+ing (?:the|that|they|you|it))\b[^,:]*[,:]"
    r"|(?:once(?! more| again)|until|provided|providing|assuming|given|as long as|so long as|in case|where|while|during)\b"
)
# or as a label for it: "Thieves only:", "4-6:".
LABEL = r"only|fail(?:ure|ed|s)?|succe(?:ss|eds)|odds?|evens?|yes|no|night|day|\d+(?: ?[-–] ?\d+|\+)?"
# In its own clause, only these may stand before the verb: "you must roll", but not "near a river roll".
LEADS_IN = r"you|the|gm|dm|referee|must|should|will|please|simply|just|now|first|next|finally|also|immediately|instead|randomly|secretly"
# Whatever else follows an order in its sentence may change it, unless it starts with one of these.
HARMLESS = (
    r"to|for(?! each| every)|as(?! many| long)|then|which|who|that|too|also|instead|now|immediately|below|above|(?:duplicates|repeats) (?:are )?(?:allowed|fine)"
    r"|see|page|pp?\.|on page|in (?:the|this|chapter|appendix|section)|only once|both|combining|results?"
    r"|(?:and|but)(?! (?:add (?:the|your|their|its|[+\d])"
    r"|subtract|ignore|discard|drop|treat|re-?roll|skip|use (?:a|only)))"
)
# Even so, these speak of the roll, in the rest of its sentence or in the next.
OF_THE_ROLL = (
    rf"{DIFFER}|(?:duplicates?|repeats)(?! (?:are )?(?:allowed|fine))|the same(?=\W*$)|(?:pick|choose|select|keep)s? (?:one|either|which|between|the (?:one|result))"
    rf"|choose\W*$|but only|applies|only (?:at|in|if|when|on|for|during)|twice|(?:to|from|halve|double) (?:the|this|that|your) roll|(?:{BETTER}|{WORSE}) (?:roll|result|of)|with half"
)
MODIFIES = r"(?:add|subtract)(?:ing)? \S+,? (?:and|then)"  # Before it: "Add 2 and roll".
UNTIL = r"until(?!.*(?:[0-9]|above|below|higher|lower))"
PURPOSE = r"for|to"  # After a re-roll and a comma, the roll is most likely of something else.
OR = r"or"
ADVANTAGE = r"(?:with|at) (?P<worse>dis)?advantage"
TAKE = r"(?:and )?(?:tak(?:e|ing)|keep(?:ing)?|us(?:e|ing)) (?:the )?"
DENIAL = r"ignore(?!(?: this| it)? and)|unlike|not|never|no need|cannot|\w+n[’']t|without|instead of|rather than|skip"
# A link with no word of rolling is a thing in its sentence, which only the plainest of conditions holds back.
PLAIN_CONDITION = r"^\W*(?:if|when|unless|should|unlike|on an? \d+|do not|don[’']t|rather than|instead of)\b|\bchance\b|\b(?:no|not|never|nothing from|ignore|skip) (?:an? |the )?$"
PART_OF = r"of|some|any"
ARTICLE = r"a\(n\)|a/an|an?"
RESULT_KEY = r"result"
