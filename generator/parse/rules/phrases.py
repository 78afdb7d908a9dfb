"""The everyday words by which a cell asks for another roll. Each is a pattern that ignores case."""

# ruff: noqa: E501 (a pattern is easier to read on one line)

from generator.parse import vocabulary

NUMBERS = {"a": 1, "an": 1, "once": 1, **vocabulary.REPEATS, **vocabulary.NUMBERS}

# A cell is matched with each mention of a table and each dice expression masked, letter for letter, by one of these.
A_TABLE, SOME_DICE = "\x01", "\x02"
AN_ORDER, A_REROLL = "\x03", "\x04"  # The same for its orders, once they are read: on other tables, and on its own.

# How an order opens.
ROLL = r"(?:roll|throw|toss|cast) (?:the|a) (?:dice|die)(?= (?:on|in|for) )|roll up(?= an? )|roll|(?<=by )rolling|throw(?= (?:again|twice|on)\b)|draw(?= (?:again|once|twice|thrice|from|\S+ times)\b)"
REROLL = r"re[- ]?roll|repeat (?:the|this) roll"
SEE = r"see(?: also)?|consult|refer to|cf\.?"
USE = r"check|use|as per|per|(?:go|proceed|turn|flip|head)(?: over| back)? to|continue (?:on|to|with)|look (?:it )?up(?: on| in)?|according to|results? (?:from|of)|as on|(?:determined?|rolled|generated?) (?:by|on|from|with|using)"
TAKE = r"make|take|draw|generate|gain|get|combine|(?:pick|choose|select)(?=.{1,20} at random| \w+ random )"  # "Take two from Gems".
DISCARD = r"(?:ignore|discard|disregard)(?: (?:this|it|the)(?: result| roll| one| entry)?)?(?:,? (?:and|then)|[,;.])"

# Its parts.
AGAIN = r"again|once more|once again|another time|one more time|a second time|anew|over(?=\W*$)"
ANOTHER = r"another|one more|an? (?:second|extra|additional|further|new)"
TIMES_IN_A_WORD = r"once|twice|thrice"
MORE = r"more|additional|extra|further|separate|single|random"
ROLLS = r"re-?rolls?|rolls?|draws?|results?|entries"
THINGS = r"items?|entry|things?|rows?|options?"
NOT_THINGS = (
    r"dice|times|levels|steps|columns|ranks|tiers|sizes|points|less|plus|minus|hours|days|turns|rounds|weeks|bonus"
)
DIFFERENT = r"different|distinct|unique"
ON = r"on|from|in|using|against"
WITH_DICE = r"(?:(?:but|and) )?(?:this time |only )?(?:on|with|w/|as|using|use|only|rolling(?: only)?)"
TABLE = r"(?:sub-?)?(?:tables?|charts?|lists?|columns?|oracles?|generators?)"
THIS_TABLE = rf"(?:this(?: same| very)?|the same) (?:{TABLE})|the (?:{TABLE})(?= instead|[^\w{A_TABLE}]*$|[,.;] | again| twice)|this(?: one)?(?=\W*$)"
NEXT_TABLE = r"the (?:(?:next|following) (?:sub-?)?table|(?:sub-?)?table (?:below|that follows))"
INSTEAD = r"instead|this time"
IN_PLACE_OF = r"instead of|rather than|in place of|not"
IDLE = rf"{INSTEAD}|please|below|above|as well(?! as)|too|also|now|immediately|at random|randomly|separately|in secret|secretly|as (?:normal|usual)|normally"
AND = r"and(?: then| also)?|then|plus|as well as|followed by"
ADD = r"at|with(?: a)?|(?:and )?add|adding|plus"
SUBTRACT = r"(?:and )?subtract|subtracting|minus"
TO_THE_ROLL = (
    r"bonus|penalty|modifier|(?:to|from|on) (?:the|this|that|your|each) (?:(?:die|dice) )?(?:roll|result|total|die)"
)
ADVANTAGE = r"(?:with|at) (?P<worse>dis)?advantage"
KEEP = r"(?:and )?(?:tak(?:e|ing)|keep(?:ing)?|us(?:e|ing)) (?:the )?"
BETTER, WORSE = r"higher|highest", r"lower|lowest"
OR_MORE = r"\+| or (?:more|higher|above|greater)"
ABOVE = r"above|over|higher than|greater than"

# A rider says what to do with the results: "rerolling duplicates and 6s", "both apply". It is read only if every one of
# its words is among these.
REFUSE = r"no|not|never|do(?:es)?n['’]t|cannot|can['’]t|without|avoid\w*|re[- ]?roll\w*|ignor\w+|discard\w*|disregard\w*|skip\w*|exclud\w+|except"
DIFFER = rf"{DIFFERENT}|differs?"
SAME = r"duplicat\w+|dupes|repe(?:at|tition)\w*|doubles|replacement|identical|same|alike|more than once|match\w*|twice"
ONLY_ONCE = r"each(?: \w+){0,3} (?:only once|once only|at most once)|(?:only )?once each"
THIS_ROW = r"this|(?:it|that) (?:\w+ ){1,2}again"
ALLOW = r"allow\w*|fine|ok(?:ay)?|possible|permitted|stack"
COMBINE = r"both|combin\w+|merg\w+|mix\w*|blend\w*|mash\w*|together|apply|applying|all|each"
ABOUT_RESULTS = (
    r"they|them|the|an?|any|anything|for|of|one|ones|two|three|results?|rolls?|rolled|rows?|entry|entries|lines?|numbers?|effects?|events?|outcomes?"
    r"|must|should|may|can|do|be|is|are|you|it|count|counts|counting|on|with|time|but|and|or|if|comes?|up|again|gets?|have|further|additional|subsequent|future|other|more|another"
    r"|us(?:e|ing)|tak(?:e|ing)|keep(?:ing)?|return|resolv(?:e|ing)|happens?|occurs?|recurs|at once|at the same time|simultaneously|into|in order|true|present"
)

PART_OF = r"of|some|any"
ARTICLE = r"a\(n\)|a/an|\{an?\}|an?"
RESULT_KEY = r"result"
