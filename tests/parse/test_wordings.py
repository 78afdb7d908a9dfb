"""Ways to say how a table is rolled, each with what its author means. Model-labelled."""

import pytest

from tests.parse.reading import report_on, table

AMBIGUOUS = "reported, and not rolled"
NONE = ""
D6 = ("1-3 | a", "4-5 | b", "6 | c")
D20 = ("1-10 | a", "11-20 | b")
SUM_OF_2 = ("2-6 | a", "7-9 | b", "10-12 | c")
SUM_OF_3 = ("3-8 | a", "9-12 | b", "13-18 | c")
POOL = ("0 | a", "1 | b", "2 | c", "3+ | d")


def under(sentence, header, rows, after=""):
    return f"## Thing\n\n{sentence}\n\n" + table(f"{header} | Thing", *rows) + after


def columns(sentence, headings="Mood | Goal", die="d4", after=""):
    cells = " | word" * len(headings.split("|"))
    return f"## Thing\n\n{sentence}\n\n" + table(f"{die} | {headings}", *(f"{n}{cells}" for n in range(1, 5))) + after


def listed(*items):
    return "## Catch\n\nRoll on this list.\n\n" + "".join(f"- {item}\n" for item in items)


OPEN = ("5 or less | a", "6-11 | b", "12+ | c")
LUCK = table("d20 | Luck", *D20)
DICE = [
    (under("The colony is failing, and all rolls on this table suffer a -1 penalty.", "d6", D6), AMBIGUOUS),
    (under("Monsters react on 2d6.", "Result", OPEN), "2d6"),
    (f"## Using the oracle\n\nRoll 2d20 and keep the higher.\n\n## Luck\n\n{LUCK}", "1d20"),
    (f"## Using the luck table\n\nRoll 2d20 and keep the higher.\n\n## Luck\n\n{LUCK}", "2d20kh1"),
    (under("It bites (2d6). Make a Climb check.", "Result", OPEN), AMBIGUOUS),
    (under("A fall hurts badly, for 2d6.", "Result", OPEN), AMBIGUOUS),
    (under("Checks use 2d6. Make a Climb check.", "Result", OPEN), "2d6"),
    (under("In armour? Roll with disadvantage.", "d20", D20), "1d20"),
    (under("Who comes? Roll with advantage.", "d20", D20), "2d20kh1"),
    (under("Two d20s, your pick.", "d20", D20), AMBIGUOUS),
    (f"# Luck\n\nRoll 2d20 and keep the higher.\n\n## Results\n\n{LUCK}", "2d20kh1"),
    (f"## Omens (roll with advantage)\n\n### Spring\n\n{LUCK}", "2d20kh1"),
    (f"Roll 2d20 and keep the higher.\n\n**By day**\n\n{LUCK}**By night**\n\n{LUCK}", "2d20kh1, 2d20kh1"),
    (f"Roll 2d20 and keep the higher.\n\n{LUCK}" + table("d20 | Fate", *D20), "2d20kh1, 1d20"),
    (f"Roll 2d20 and keep the higher on either table.\n\n{LUCK}" + table("d20 | Fate", *D20), "2d20kh1, 2d20kh1"),
    ("Roll on this table.\n\n" + table("Fish | Weight", "Perch | 5", "Eel | 1", "Total | 6"), "1d6"),
    ("Roll on this table.\n\n" + table("Fish | Weight", "Perch | 5", "Pike | 2", "Eel | "), AMBIGUOUS),
    ("Roll on this table.\n\n" + table("Fish | May | June", "Perch | 60% | 20%", "Eel | 40% | 80%"), AMBIGUOUS),
    ("Roll 1d2.\n\n" + table("Fish | Weight", "Perch | 2", "Pike | 9"), AMBIGUOUS),
    (listed("Perch (60%)", "Pike (30%)", "Eel"), AMBIGUOUS),
    (listed("60%: Perch", "30%: Pike", "10%: Eel"), "1d100"),
    (f"Roll 2d20, keep the higher.\n\n{LUCK}**Without help**\n\n{LUCK}", "2d20kh1, 1d20"),
    ("## Luck, with advantage\n\n" + table("d20 | Luck", *D20), "2d20kh1"),
    ("## Luck - take the lower of two\n\n" + table("d20 | Luck", *D20), "2d20kl1"),
    ("## The Advantage\n\n" + table("d20 | Luck", *D20), "1d20"),
    ("### How to roll\n\nRoll 2d20 and keep the higher.\n\n### Luck\n\n" + table("d20 | Luck", *D20), "2d20kh1"),
    ("### Haggling\n\nRoll 2d20 and keep the higher.\n\n### Luck\n\n" + table("d20 | Luck", *D20), "1d20"),
    (under("", "d20[^1]", D20, "[^1]: Roll twice and keep the best.\n"), "2d20kh1"),
    (under("", "d20[^1]", D20, "[^1]: With no d20, halve a d40.\n"), "1d20"),
    (table("d20 | Luck (roll with advantage)", *D20), "2d20kh1"),
    (under("", "d20", (*D20, " | *Roll twice, keep the lower.*")), "2d20kl1"),
    (under("Step the die down once before rolling.", "d6", D6), AMBIGUOUS),
    (under("Best two out of three d6.", "2d6", SUM_OF_2), "3d6kh2"),
    *(
        (f"Roll 1d3:\n\n{key.format(1)}Ash\n{key.format(2)}Elm\n{key.format(3)}Oak\n", "1d3")
        for key in ("({}) ", "[{}] ", "{}::", "{} = ")
    ),
    ("Roll a d6:\n\n1-2 Nothing\n\n3-5 A creak\n\n6 A crash\n", "1d6"),
    ("Roll a d4:\n1 Ash | 2 Elm\n3 Oak | 4 Yew\n", "1d4"),
    ("In the last step, roll a d6:\n\n- 1-3: It holds\n- 4-6: It snaps\n", "1d6"),
    (under("Roll 2d6 with a boon die.", "2d6", SUM_OF_2), AMBIGUOUS),
    (under("All rolls here are made with one bane.", "d20", D20), AMBIGUOUS),
    (under("Roll 2d6 with Grit.", "2d6", SUM_OF_2), "2d6"),
    (under("", "D12/20", D20), "1d20"),
    (under("", "d20 [+]", D20), AMBIGUOUS),
    (under("Roll 1d6. Rangers and druids roll with advantage.", "d6", D6), "1d6"),
    (under("Rangers or druids roll 2d6 and take the highest.", "d6", D6), "1d6"),
    (under("", "2D-2", ("0 | a", "1-10 | b")), "2d6-2"),
    (under("Roll a d12 by day, and a d20 at night.", "D12/20", D20), AMBIGUOUS),
    ("## Critical hit (Natural 20)\n\n" + table("d6 | Wound", *D6), "1d6"),
    (under("", "Roll (d20 or choose)", ("Fair year | a", "Lean year (4-6) | b")), AMBIGUOUS),
    ("Mood (d6):\n\n1. Calm, 2. Sly, 3. Shy,\n4. Cross, 5. Glum, 6. Wry\n", "1d6"),
    ("Roll d4:\n\n1. Calm 2. Sly 3. Shy 4. Cross\n", "1d4"),
    (listed("Perch (weight 6)", "Pike (weight 3)", "Eel"), "1d10"),
    (listed("Perch x6", "Pike x3", "Eel x1"), AMBIGUOUS),
    (listed("3 in 6: Perch", "2 in 6: Pike", "1 in 6: Eel"), "1d6"),
    (listed("Perch (6)", "Pike (3)", "Eel (1)"), AMBIGUOUS),
    ("Roll on this table.\n\n" + table("Fish | Tickets", "Perch | 6", "Eel | 1"), AMBIGUOUS),
    ("Roll on this table.\n\n" + table("Fish | HP", "Perch | 6", "Eel | 1"), "1d2"),
    ("Pick at random, weighted as shown.\n\n" + table("Fish | n", "Perch | 6", "Eel | 1"), AMBIGUOUS),
    (under("Roll a d6 and subtract another d6.", "d6", D6), AMBIGUOUS),
    (under("Roll with [+].", "d20", D20), AMBIGUOUS),
    (under("", "Roll", [f"{n % 10} | a" for n in range(1, 11)]), "1d10"),
    (
        "Roll 2d6 on the table below. It is what they pay.\n\n" + table("Guild | Pays", "Ash | half", "Elm | all"),
        AMBIGUOUS,
    ),
    ("Roll on the table below. It lasts.\n\nSpan:\n\n1. Hours\n2. Days\n3. Weeks\n4. Years\n", "1d4"),
    ("Roll a d6.\n\n1-2 It limps. 3-4 It howls. 5-6 It flees.\n", "1d6"),
    (under("Roll 1d8 and subtract it from 20.", "Result", ("12-13 | a", "14-19 | b")), AMBIGUOUS),
    ("## Thing\n\nChoose one, or roll a d4 to see what you carry.\n\n- Ash\n- Elm\n- Oak\n- Yew\n", "1d4"),
    (under("Roll 2d6 and ditch the lower one.", "d6", D6), "2d6kh1"),
    (under("Roll 2d6 and cross out the higher.", "d6", D6), "2d6kl1"),
    (under("Roll 2d6 and bin the lower one.", "d6", D6), AMBIGUOUS),
    (under("Roll 4d6; the lowest die doesn't count.", "Roll", SUM_OF_3), "4d6kh3"),
    (under("Roll two dice. The bigger number is your result.", "d6", D6), "2d6kh1"),
    (under("Take the best of two rolls.", "d6", D6), "2d6kh1"),
    (under("Cast two dice and heed only the greater.", "d6", D6), "2d6kh1"),
    (under("Roll a d6 and add another d6.", "Roll", ("6 or less | a", "7+ | b")), "2d6"),
    (under("Roll 3d6 and count the dice that beat 4.", "Successes", POOL), "3d6>=5"),
    (under("Roll 3d6 and count the evens.", "Evens", POOL), AMBIGUOUS),
    (under("Roll a d6, capped at 4.", "d6", D6), AMBIGUOUS),
    (under("Roll twice and average.", "d6", D6), AMBIGUOUS),
    (under("Roll a d6, then embellish the result to taste.", "d6", D6), "1d6"),
    (under("Roll 1d6, starting at level 3.", "d6", D6), "1d6"),
    (under("With a guide, roll 2d6 and keep the higher. Otherwise roll 1d6.", "d6", D6), "1d6"),
    (under("Roll on this table.", "Rarity", ("6 | a", "3 | b", "1 | c")), AMBIGUOUS),
    ("# Towns\n\nOn every table here, roll two dice and use the lower.\n\n" + under("Size.", "d6", D6), "2d6kl1"),
    (under("Throw a pair of d6s and go with the better one.", "d6", D6), "2d6kh1"),
    (under("Roll three six-sided dice, keeping only the lowest.", "Roll", D6), "3d6kl1"),
    (under("Roll 2d6. Use whichever is higher.", "d6", D6), "2d6kh1"),
    (under("Roll 2d6; only the higher die counts.", "Result", D6), "2d6kh1"),
    (under("Roll a d6 twice and keep the worse result.", "d6", D6), "2d6kl1"),
    (under("Roll twice and take the higher.", "d20", D20), "2d20kh1"),
    (under("Roll on this table with disadvantage.", "d20", D20), "2d20kl1"),
    (under("Roll with advantage if the party has a guide.", "d20", D20), "1d20"),
    (under("Roll 1d20. Rangers roll with advantage.", "d20", D20), "1d20"),
    (under("Roll 1d20. Characters with a map have advantage.", "d20", D20), "1d20"),
    (under("Bandits take advantage of the fog. Roll 1d20.", "d20", D20), "1d20"),
    (under("Roll 3d6 and sum the best two.", "Roll", SUM_OF_2), "3d6kh2"),
    (under("Roll 3d6, discard the highest die, and add the rest.", "2d6", SUM_OF_2), "3d6kl2"),
    (under("Roll 4d6 and total the three highest dice.", "Roll", SUM_OF_3), "4d6kh3"),
    (under("Roll four dice and ignore the smallest.", "Total", SUM_OF_3), "4d6kh3"),
    (under("Roll 5d6, dropping the two lowest.", "Roll", SUM_OF_3), "5d6kh3"),
    (under("Roll 5d6, drop the highest and the lowest.", "Roll", SUM_OF_3), AMBIGUOUS),
    (under("Roll 3d6 and read the middle die.", "d6", D6), AMBIGUOUS),
    (under("Roll 3d6 and use the median.", "Roll", D6), AMBIGUOUS),
    (under("Roll 1d6, rerolling 1s.", "d6", D6), "1d6r1"),
    (under("Roll 1d6 per point of Wits and take the highest.", "d6", D6), AMBIGUOUS),
    (under("Roll dice equal to your rating and read the single highest result.", "Result", D6), AMBIGUOUS),
    (under("Roll 2d6 and subtract the smaller from the larger.", "Roll", ("0-1 | a", "2-3 | b", "4-5 | c")), AMBIGUOUS),
    (under("Roll a d6 and a d8, and take the higher.", "Roll", ("1-4 | a", "5-8 | b")), AMBIGUOUS),
    (under("Roll a d6 and a d8 and add them.", "Roll", ("2-7 | a", "8-14 | b")), "1d6+1d8"),
    (under("Roll two dice.", "Roll", ("6 or less | a", "7+ | b")), "2d6"),
    (under("Roll three d6 and add them up.", "Sum", ("10 or less | a", "11+ | b")), "3d6"),
    (under("Roll a twenty-sided die.", "Result", ("10 or less | a", "11+ | b")), "1d20"),
    (under("Roll percentile dice.", "Result", ("50 or less | a", "51+ | b")), "1d100"),
    (under("Roll two four-sided dice:", "", ("4 or less | a", "5+ | b")), "2d4"),
    (under("", "Highest of 3d6", D6), "3d6kh1"),
    (under("", "2d6 (lowest)", D6), "2d6kl1"),
    (under("", "2d6, take lower", D6), "2d6kl1"),
    (under("", "d20 (adv.)", D20), "2d20kh1"),
    (under("", "d20 w/ disadvantage", D20), "2d20kl1"),
    (under("", "Best 2 of 3d6", SUM_OF_2), "3d6kh2"),
    (under("", "3d6 keep 2", SUM_OF_2), AMBIGUOUS),
    (under("", "Two d6", SUM_OF_2), "2d6"),
    (under("", "2d6 take high", D6), "2d6kh1"),
    (under("", "max(2d6)", D6), "2d6kh1"),
    (under("Roll 3d6.", "Highest die", D6), "3d6kh1"),
    (under("", "d6 (exploding)", ("1-3 | a", "4-7 | b", "8+ | c")), "1d6!"),
    (under("", "d6!", ("1-3 | a", "4-7 | b", "8+ | c")), "1d6!"),
    (under("Roll an exploding d6.", "Roll", ("1-3 | a", "4-7 | b", "8+ | c")), "1d6!"),
    (under("Roll 1d6. On a 6, roll again and add.", "d6", ("1-3 | a", "4-7 | b", "8+ | c")), "1d6!"),
    (under("Roll a d6; sixes explode.", "d6", ("1-3 | a", "4-7 | b", "8+ | c")), "1d6!"),
    (
        under("Roll 1d6. If you roll a 6, roll it again and add the result.", "d6", ("1-3 | a", "4-7 | b", "8+ | c")),
        "1d6!",
    ),
    (under("On a natural 6, roll again and add.", "d6", ("1-3 | a", "4-7 | b", "8+ | c")), "1d6!"),
    (under("Roll 2d6 and use the higher of the two.", "Score", D6), "2d6kh1"),
    (under("Roll 3d6.", "Score", ("3-8 | -1", "9-12 | 0", "13-18 | +1")), NONE),
    (under("When the barrel explodes, roll 1d6.", "d6", D6), "1d6"),
    (under("Roll 1d6 to see what explodes.", "d6", D6), "1d6"),
    (under("Roll 1d6!", "Roll", D6), "1d6"),
    (under("Roll 4d6 and count the sixes.", "Sixes", POOL), "4d6>=6"),
    (under("Roll 5d6. Each 5 or 6 is a success.", "Successes", POOL), "5d6>=5"),
    (under("Roll 4d10 and count the dice that show 8 or more.", "Hits", POOL), "4d10>=8"),
    (under("", "5d6 >= 5", POOL), "5d6>=5"),
    (under("", "4d6, count 4+", POOL), "4d6>=4"),
    (under("Roll 4d6 and count the even dice.", "4d6", POOL), AMBIGUOUS),
    (under("Roll 2d6: a 7 or more is a success.", "2d6", SUM_OF_2), "2d6"),
    (under("Roll 1d6 and add 2.", "Roll", ("3-5 | a", "6-8 | b")), "1d6+2"),
    (under("Roll 1d6, adding 1 for each day lost.", "d6", ("1-3 | a", "4-6 | b", "7+ | c")), "1d6"),
    (under("Roll 2d6 + DM.", "Roll", tuple(f"{i} | r{i}" for i in range(1, 21))), "2d6"),
    (under("Throw 2D6 and apply any DMs.", "Result", tuple(f"{i} | r{i}" for i in range(1, 21))), "2d6"),
    (
        under("Roll two d6, reading the first as tens and the second as units.", "Roll", ("11-36 | a", "41-66 | b")),
        "d66",
    ),
    (
        under(
            "The trap deals 3d6 fire damage. Roll on this table to see who notices.",
            "Roll",
            ("10 or less | a", "11-20 | b"),
        ),
        "1d20",
    ),
    (under("The lair holds 2d6 goblins.", "Result", ("5 or less | a", "6-11 | b", "12+ | c")), NONE),
    (under("Anyone who falls takes 2d6 and must save.", "Result", ("5 or less | a", "6-11 | b", "12+ | c")), NONE),
    (under("Roll 2d6 for damage, then make a Grit check.", "Result", ("5 or less | a", "6-11 | b", "12+ | c")), NONE),
    (under("Roll 1d6. At night, roll 2d6 and take the lower instead.", "d6", D6), "1d6"),
    (under("Roll 1d6. In a storm, roll twice and take the lower.", "d6", D6), "1d6"),
    (under("Each morning, roll 2d6 and take the lower.", "d6", D6), "2d6kl1"),
    (under("Roll 1d6 and take the lower path.", "d6", D6), "1d6"),
    (under("The character with the highest Wisdom rolls 2d6.", "2d6", SUM_OF_2), "2d6"),
    (under("Roll 2d6 and add the party's highest Charisma bonus.", "2d6", SUM_OF_2), "2d6"),
    (under("Roll 2d6, using the lowest Stealth in the group.", "2d6", SUM_OF_2), "2d6"),
    (under("", "d6", D6, "Roll twice and use the lower result.\n"), "2d6kl1"),
    (under("Roll 2d6 but don't add them: take the higher.", "d6", D6), "2d6kh1"),
    (under("Roll 1d12 and halve it, rounding up.", "Roll", D6), AMBIGUOUS),
    (under("Roll 3d6 on this table.", "Roll", D6), AMBIGUOUS),
    (under("Roll 2d6 and discard whichever is lower.", "d6", D6), "2d6kh1"),
    (under("Roll 3d6 and keep the 2 best.", "2d6", SUM_OF_2), "3d6kh2"),
    (under("Roll 3d6 and keep the highest two dice.", "Roll", SUM_OF_2), "3d6kh2"),
    (under("Roll 4d6, remove the lowest die and add the remaining three.", "Roll", SUM_OF_3), "4d6kh3"),
    (under("Roll 2d6. The lower of the two decides.", "d6", D6), "2d6kl1"),
    (under("Use the lower of two d6 rolls.", "d6", D6), "2d6kl1"),
    (under("Take the best of three d6.", "d6", D6), "3d6kh1"),
    (under("This table is always rolled with advantage.", "d20", D20), "2d20kh1"),
    (under("Make this roll at disadvantage.", "d20", D20), "2d20kl1"),
    (under("Roll d20 (advantage in daylight).", "d20", D20), "1d20"),
    (under("Roll a d20, with advantage if you are rested.", "d20", D20), "1d20"),
    (under("Roll 2d6 with advantage.", "2d6", SUM_OF_2), AMBIGUOUS),
    (under("Roll 2d6 (3d6 keep highest two when blessed).", "2d6", SUM_OF_2), "2d6"),
    (under("Roll 2d6, or 3d6 and drop the lowest if you have a guide.", "2d6", SUM_OF_2), "2d6"),
    (under("Roll 1d6 (2d6 take lowest in winter).", "d6", D6), "1d6"),
    (under("Roll **2d6**, keep **highest**.", "Roll", D6), "2d6kh1"),
    (under("ROLL 2D6 AND TAKE THE HIGHEST", "D6", D6), "2d6kh1"),
    (under("Roll 2d6kh1.", "d6", D6), "2d6kh1"),
    (under("Roll `2d6kl`:", "Roll", D6), "2d6kl1"),
    (under("Roll 2d6 and take the highest. Add 1 if you have help.", "Roll", D6), "2d6kh1"),
    (under("Roll 2d6 and take the highest.\n\nThe sea is never kind.", "d6", D6), "2d6kh1"),
    (under("1. Roll 2d6.\n2. Keep the lowest.\n3. Read the table.", "d6", D6), "2d6kl1"),
    (under("> Roll two dice, take the worst.", "d6", D6), "2d6kl1"),
    (under("Each player rolls a d6; use the highest roll.", "d6", D6), AMBIGUOUS),
    (under("Roll one d6 for each torch and keep the lowest.", "d6", D6), AMBIGUOUS),
    (under("Roll 1d4 dice and keep the best.", "d6", D6), AMBIGUOUS),
    (under("Roll a d6 and re-roll any 6.", "d6", D6), "1d6r6"),
    (under("Roll a d6, and roll again if you get the same as last time.", "d6", D6), "1d6"),
    (under("Roll 2d6 and multiply them together.", "2d6", SUM_OF_2), AMBIGUOUS),
    (under("Roll 2d6; doubles explode.", "2d6", ("2-6 | a", "7-12 | b", "13+ | c")), AMBIGUOUS),
    (under("Roll 1d10, exploding on a 9 or 10.", "d10", ("1-5 | a", "6+ | b")), AMBIGUOUS),
    (under("Roll 1d6 (explodes once).", "d6", ("1-5 | a", "6+ | b")), "1d6!1"),
    (under("Roll 6d6; every 6 is a hit.", "Hits", POOL), "6d6>=6"),
    (under("Roll 3d6 and count how many come up 4, 5 or 6.", "Count", ("0 | a", "1 | b", "2 | c", "3 | d")), "3d6>=4"),
    (under("Roll 3d6, counting ones.", "Ones", ("0 | a", "1 | b", "2 | c", "3 | d")), "3d6<=1"),
    (under("Roll 3d6 and count the dice showing 5 or higher.", "Result", ("0 | a", "1 | b", "2-3 | c")), "3d6>=5"),
    (under("Roll 2d6 + 1.", "2d6", ("2-6 | a", "7-9 | b", "10+ | c")), "2d6+1"),
    (under("Roll 2d6 − 2.", "Roll", ("0-4 | a", "5-10 | b")), "2d6-2"),
    (under("Roll 2d6 plus your Wits.", "Roll", ("6 or less | a", "7-9 | b", "10+ | c")), "2d6"),
    (under("Roll 2 six-sided dice and total them.", "Total", ("6 or less | a", "7+ | b")), "2d6"),
    (under("Roll two ten-sided dice.", "Total", ("10 or less | a", "11+ | b")), "2d10"),
    (under("Roll one eight-sided die.", "Roll", ("4 or less | a", "5+ | b")), "1d8"),
    (under("Roll 2 × d6.", "Roll", ("6 or less | a", "7+ | b")), "2d6"),
    (under("Roll three dice (d8s) and add.", "Roll", ("12 or less | a", "13+ | b")), "3d8"),
    (under("Roll a d8. The storm lasts 2d6 hours.", "Roll", ("4 or less | a", "5+ | b")), "1d8"),
    (
        under("The party meets 2d6 pilgrims. Roll for their mood.", "Roll", ("5 or less | a", "6-15 | b", "16+ | c")),
        "1d20",
    ),
    (under("A search turns up 2d4 arrows.", "Result", ("3 or less | a", "4-7 | b", "8+ | c")), NONE),
    (under("The poison does 1d6 each round. Roll a save.", "Roll", ("2 or less | a", "3-5 | b", "6+ | c")), NONE),
    (under("Roll 2d6 to see how many wolves come. Their temper is below.", "d6", D6), "1d6"),
    (under("Roll 3d6 for gold, then a d6 here.", "d6", D6), "1d6"),
    (under("", "2d6 keep low", D6), "2d6kl1"),
    (under("", "3d6, best two", SUM_OF_2), "3d6kh2"),
    (under("", "4d6 drop low", SUM_OF_3), "4d6kh3"),
    (under("", "Lower of 2d20", D20), "2d20kl1"),
    (under("", "d20 (disadvantage)", D20), "2d20kl1"),
    (under("", "2d20L", D20), "2d20kl1"),
    (under("", "4d6-L", SUM_OF_3), "4d6kh3"),
    (under("", "d6×d6", ("1-6 | a", "7-36 | b")), AMBIGUOUS),
    (under("", "d6 (reroll 1s)", D6), "1d6r1"),
    (under("", "d6 (twice, worst)", D6), "2d6kl1"),
    (under("", "d6-d6", ("-5 to -1 | a", "0 | b", "1-5 | c")), "1d6-1d6"),
    (under("", "Successes (4d6, 5+)", POOL), "4d6>=5"),
    (under("Roll two d6 and only count the bigger die.", "d6", D6), "2d6kh1"),
    (under("Roll 3d6 and look at the lowest die.", "d6", D6), "3d6kl1"),
    (under("Roll 2d6 and read off the highest single die on the table below.", "Die", D6), "2d6kh1"),
    (under("To set the size of a town, roll 2d6 and keep the smaller number.", "d6", D6), "2d6kl1"),
    (under("The referee rolls two dice and uses the lower.", "d6", D6), "2d6kl1"),
    (under("Roll 3d6, throw away the lowest, and sum the other two.", "2d6", SUM_OF_2), "3d6kh2"),
    (under("Roll 4d6 (best three).", "Roll", SUM_OF_3), "4d6kh3"),
    (under("Roll 4d6, minus the lowest die.", "Roll", SUM_OF_3), "4d6kh3"),
    (under("Roll 4d6 and leave out the worst.", "Roll", SUM_OF_3), "4d6kh3"),
    (under("Roll 1d20 twice; the higher roll applies.", "d20", D20), "2d20kh1"),
    (under("Roll 1d20 two times and go by the worse.", "d20", D20), "2d20kl1"),
    (under("Roll a d20 with Advantage:", "d20", D20), "2d20kh1"),
    (under("Roll a d20. You have disadvantage in the dark.", "d20", D20), "1d20"),
    (under("Roll a d20. Spend a point of Luck to roll twice and keep the higher.", "d20", D20), "1d20"),
    (under("Roll a d20. Halflings roll twice and keep the higher.", "d20", D20), "1d20"),
    (under("Roll a d20. A guide lets you roll twice and take the better result.", "d20", D20), "1d20"),
    (under("Roll a d20. Higher is better.", "d20", D20), "1d20"),
    (under("Roll 2d6. The higher the roll, the friendlier they are.", "2d6", SUM_OF_2), "2d6"),
    (under("Roll 2d6 and keep the result secret.", "2d6", SUM_OF_2), "2d6"),
    (under("Roll 2d6 and keep one die.", "d6", D6), AMBIGUOUS),
    (under("Roll 1d6, ignoring sixes.", "d6", D6), AMBIGUOUS),
    (under("Roll 1d6 until you get something other than a 1.", "d6", D6), AMBIGUOUS),
    (under("Roll 2d6 and take the difference.", "2d6", SUM_OF_2), AMBIGUOUS),
    (under("Roll 1d6 and square it.", "Roll", ("1-9 | a", "10-36 | b")), AMBIGUOUS),
    (under("Roll 1d6 (6s explode).", "Roll", ("1-5 | a", "6-11 | b", "12+ | c")), "1d6!"),
    (under("Roll 5d6: dice showing 5 or 6 are successes.", "Successes", POOL), "5d6>=5"),
    (under("Roll four d10s and tally those of 7+.", "Hits", POOL), "4d10>=7"),
    (under("Roll three d4.", "Roll", ("6 or less | a", "7+ | b")), "3d4"),
    (under("Roll a couple of d6s.", "Roll", ("6 or less | a", "7+ | b")), "2d6"),
    (under("Roll two twelve-sided dice.", "Result", ("12 or less | a", "13+ | b")), "2d12"),
    (under("The blade does 2d6 slashing. Test your Armour.", "Result", ("5 or less | a", "6-11 | b", "12+ | c")), NONE),
    (under("You recover 1d8 overnight. Make a Health roll.", "Roll", ("2 or less | a", "3-7 | b", "8+ | c")), NONE),
    (under("", "2d6 (take the higher)", D6), "2d6kh1"),
    (under("", "Worst of 2d6", D6), "2d6kl1"),
    (under("", "3d6 (drop highest)", SUM_OF_2), "3d6kl2"),
    (under("", "2d20 adv", D20), "2d20kh1"),
    (under("", "Roll 2d6, keep lowest", D6), "2d6kl1"),
]
COLUMNS = [
    (columns("Each player rolls separately.", "Weapon | Mood"), "1d4"),
    (columns("", "Detail | Detail"), "1d4 separate"),
    (columns("", "Bound to... | Bound by... | Creed"), "1d4 separate"),
    (columns("", "Who | What | Where"), "1d4"),
    (columns("", "If you... | Then you..."), "1d4"),
    (columns("", "Créature | Humeur | Butin"), "1d4"),
    (columns("", "Name A | Name B | Best dish"), "1d4 separate"),
    (columns("Roll for each column.") + columns("Read across:").partition("\n")[2], "1d4 separate, 1d4"),
    (
        "## Event\n\nRoll 2d6. The first die picks the kind, the second die picks the detail.\n\n"
        + table("1st d6 | Kind | 2nd d6 Detail", "1-3 | Sky | (1-3) rain, (4-6) fog", "4-6 | Calm | All is quiet"),
        "1d6",
    ),
    (columns("Roll or pick one of each."), "1d4 separate"),
    ("## Folk (roll for each column)\n\n#" + columns(""), "1d4 separate"),
    (columns("Roll for the beast and its size, then again for its mood.", "Beast | Size | Mood"), AMBIGUOUS),
    (columns("Roll for the first two columns together, and again for the last.", "Beast | Size | Mood"), AMBIGUOUS),
    (columns("Roll a d4 (not a d8) per column."), "1d4 separate"),
    (columns("Randomise every aspect."), "1d4 separate"),
    (columns("Nobles use the left; commoners the right."), "1d4 choice"),
    (columns("", "Farm name | Court name"), "1d4 choice"),
    (columns("", die="d4[^1]", after="[^1]: Roll for each column.\n"), "1d4 separate"),
    (columns("Roll three times.", "Rumour | Source | Truth"), AMBIGUOUS),
    (columns("Roll twice and join them.", "Beast | Feature"), "1d4 separate"),
    (columns("A fresh throw for each garment.", "Hat | Coat | Boots"), AMBIGUOUS),
    (columns("One roll per."), AMBIGUOUS),
    (columns("Roll a fistful of d4 and assign them."), AMBIGUOUS),
    (columns("", "Mood | Goal (roll again)"), "1d4 separate"),
    (columns("", "The inn is... | and it has..."), "1d4 separate"),
    (columns("", "Flat | Choppy"), "1d4 choice"),
    (columns("Go by which guild holds the ward.", "Anvil | Loom"), "1d4 choice"),
    (columns("", "Patron | Job | Reward"), "1d4"),
    (columns("", "Patron | Job | Reward").replace("Thing", "Job generator"), "1d4 separate"),
    (columns("Roll once; that settles it.", "Looks | Habit | Wants"), "1d4"),
    (columns("Roll twice, moving one column to the right."), "1d4 separate"),
    ("Roll a d8.\n\n" + table("From | To | Bird", "1 | 5 | Gull", "6 | 8 | Raven"), "1d8"),
    (columns("", "Calm | Rough | Storm"), "1d4 choice"),
    (columns("", "Scalp | Ribs | Shins | Trap"), "1d4 choice"),
    (columns("", "Commons | Forest"), "1d4 choice"),
    (columns("", "Saint | Relic"), "1d4"),
    (columns("", "Thing | Haunt | Call"), "1d4"),
    (columns("", "Fungus | Habitat | Use"), "1d4"),
    (columns("", "Sight | Sound | Smell"), "1d4 separate"),
    (columns("", "Looks | Habit | Wants | Kin"), "1d4 separate"),
    (columns("", "Start A | Start B | End A"), "1d4 separate"),
    (columns("", "Scene | Turn subject | Turn action"), "1d4 separate"),
    (
        "Roll three times.\n\n" + table("d2 | Item | Size | Sells for", "1 | Cup | Big | 5 gp", "2 | Pin | Wee | 1 gp"),
        "1d2",
    ),
    (
        columns("Roll for each column.") + table("d2 | Mood | Goal", "1 | a | b", "2 | c | d"),
        "1d4 separate, 1d2 separate",
    ),
    (columns("Roll for each column.") + table("d2 | Foe | Arms", "1 | a | b", "2 | c | d"), "1d4 separate, 1d2"),
    ("Roll 2d4.\n\n" + table("d4 | 1-2 | 3-4", "1-3 | a | b", "4 | c | d"), "1d4, 1d4, 1d4"),
    (under("", "2d6", (*SUM_OF_2, "Doubles | d")), AMBIGUOUS),
    ("Roll on this table.\n\n" + table("Bird | Frequency", "Gull | Common", "Auk | Rare"), AMBIGUOUS),
    (table("Temper | ", "1 | Calm", "2 | Cross", "3 | Sly", "4 | Shy"), AMBIGUOUS),
    (columns("Make one roll for every column."), "1d4 separate"),
    (columns("Treat every column as a separate list."), "1d4 separate"),
    (columns("Roll once on the Mood column and once on the Goal column."), "1d4 separate"),
    (columns("Never use the same roll for both columns."), "1d4 separate"),
    (columns("", "Appearance | Mannerism | Motivation"), "1d4 separate"),
    (columns("Each realm has its own column.", "Varn | Ost"), "1d4 choice"),
    (columns("Roll under the heading for the region.", "Varn | Ost"), "1d4 choice"),
    (columns("Roll once; use both columns."), "1d4"),
    (columns("Roll anew as you move across."), AMBIGUOUS),
    (table("d3 | Varn | Ost", "1 | Rain | Hail", "2 | Mist | Rain", "3 | Snow | Mist"), "1d3 choice"),
    (columns("Roll separately for each column."), "1d4 separate"),
    (columns("Roll once per column."), "1d4 separate"),
    (columns("Each column is rolled independently."), "1d4 separate"),
    (columns("Roll a d4 in both columns."), "1d4 separate"),
    (columns("Roll two d4s, one for each column."), "1d4 separate"),
    (columns("Roll twice, once for the mood and once for the goal."), "1d4 separate"),
    (columns("Roll for mood, then roll again for goal."), "1d4 separate"),
    (columns("Roll 1d4 for Mood and 1d4 for Goal."), "1d4 separate"),
    (columns("Roll three times, moving left to right.", "Mood | Goal | Hat"), "1d4 separate"),
    (columns("Roll 3d4 and read one die per column.", "Mood | Goal | Hat"), "1d4 separate"),
    (columns("Make a separate roll for every category."), "1d4 separate"),
    (columns("Pick or roll one entry from each column."), "1d4 separate"),
    (columns("Take one from column A and one from column B.", "A | B"), "1d4 separate"),
    (columns("Mix and match."), "1d4 separate"),
    (columns("The columns are unrelated; give each its own roll."), "1d4 separate"),
    (columns("Treat each column as its own table."), "1d4 separate"),
    (columns("", after="*Roll on each column.*\n"), "1d4 separate"),
    (columns("", die="d4 (each column)"), "1d4 separate"),
    (columns("", die="d4 x2"), "1d4 separate"),
    (columns("", "Mood (d4) | Goal (d4)", die="Roll"), "1d4 separate"),
    ("# People\n\nFor all the tables below, roll once in every column.\n\n" + columns(""), "1d4 separate"),
    (columns("Roll once and read across."), "1d4"),
    (columns("Do not roll for each column; one roll gives the whole row."), "1d4"),
    (columns("Roll for each guard."), "1d4"),
    (columns("Roll once for each hex entered."), "1d4"),
    (columns("Roll twice for a large camp."), "1d4"),
    (columns("Roll separately for each character."), "1d4"),
    (columns("Roll to learn the stranger's mood and goal."), "1d4"),
    (columns("Each day, roll for the mood and goal of the crew."), "1d4"),
    (columns("A column of soldiers passes. Roll 1d4."), "1d4"),
    (columns("Roll 1d4. The second column gives the goal."), "1d4"),
    (columns("Roll 1d4 and use the column for the current district.", "Docks | Temple"), "1d4 choice"),
    (columns("Pick the column that suits, then roll.", "Docks | Temple"), "1d4 choice"),
    (columns("Roll 1d4 and look under the district you are in.", "Docks | Temple"), "1d4 choice"),
    (columns("Roll on the Docks or Temple column as appropriate.", "Docks | Temple"), "1d4 choice"),
    (columns("", "Forest | Swamp | Hills"), "1d4 choice"),
    (columns("", "Tier 1 | Tier 2"), "1d4 choice"),
    (columns("", "By day | By night"), "1d4 choice"),
    (columns("", "Male | Female | Surname"), "1d4 separate"),
    (columns("", "Adjective | Noun"), "1d4 separate"),
    (columns("", "Action | Theme"), "1d4 separate"),
    (columns("", "Sea monster | Sea state"), "1d4"),
    (columns("", "Town name | Town industry"), "1d4"),
    (columns("", "Minor effect | Major effect"), "1d4 choice"),
    (columns("Roll 1d4 for the row and 1d2 for the column.", "1 | 2"), "1d4, 1d2, 1d2, 1d2, 1d2"),
    (columns("Roll a d4 for every column."), "1d4 separate"),
    (columns("Roll on all three columns.", "Mood | Goal | Hat"), "1d4 separate"),
    (columns("Roll each column on its own."), "1d4 separate"),
    (columns("Make two rolls and put the words together."), "1d4 separate"),
    (columns("Roll 2d4: the first die gives the mood, the second the goal."), "1d4 separate"),
    (columns("Roll a d4 three times, once per category.", "Mood | Goal | Hat"), "1d4 separate"),
    (columns("One roll for mood, another for goal."), "1d4 separate"),
    (columns("Columns are independent."), "1d4 separate"),
    (columns("Generate each part separately."), "1d4 separate"),
    (columns("Roll down the columns one at a time."), "1d4 separate"),
    (columns("Don't read across: roll afresh for every column."), "1d4 separate"),
    (columns("Roll once, or once per column for stranger results."), "1d4"),
    (columns("Roll 1d4 for each column, or just once to read across."), "1d4 separate"),
    (columns("Roll a mood and a goal separately."), "1d4 separate"),
    (columns("Roll for the left column, then the right."), "1d4 separate"),
    (columns("Roll 1d4 per trait."), "1d4 separate"),
    (columns("Roll 1d4 per day of travel."), "1d4"),
    (columns("Roll twice and combine the two creatures.", "Creature | HP"), "1d4"),
    (columns("Roll 1d4 and combine the result with the weather."), "1d4"),
    (columns("Roll 1d4 and consult the column matching your rank.", "Novice | Master"), "1d4 choice"),
    (columns("Use the left column in town and the right one outside.", "Polite | Rough"), "1d4 choice"),
    (columns("Choose your homeland, then roll 1d4 in that column.", "Varn | Ost"), "1d4 choice"),
    (columns("Roll 1d4 on the column of your choice.", "Varn | Ost"), "1d4 choice"),
    (columns("Roll under Varn or Ost, depending on where you are.", "Varn | Ost"), "1d4 choice"),
    (columns("", "Levels 1–3 | Levels 4–6 | Levels 7+"), "1d4 choice"),
    (columns("", "Dry season | Wet season"), "1d4 choice"),
    (columns("", "Tundra | Taiga | Glacier"), "1d4 choice"),
    (columns("", "Monster | Forest lair | Swamp lair"), "1d4"),
    (columns("", "Prefix | Suffix"), "1d4 separate"),
    (columns("", "Noun | Meaning"), "1d4"),
    (columns("", "Name | Title"), "1d4"),
    (columns("", "Verb | Noun | Twist"), "1d4 separate"),
    (columns("", "Low tide | High tide"), "1d4 choice"),
    (columns("Roll a die for each of the columns."), "1d4 separate"),
    (columns("Roll individually on each column."), "1d4 separate"),
    (columns("Roll 1d4 twice to get a mood and a goal."), "1d4 separate"),
    (columns("Every column gets its own d4."), "1d4 separate"),
    (columns("Roll once for Mood, then once for Goal."), "1d4 separate"),
    (columns("Roll on each list and combine."), "1d4 separate"),
    (columns("Roll for both."), "1d4 separate"),
    (columns("Roll (or choose) from each column."), "1d4 separate"),
    (columns("Build a name by rolling once in each of the two columns."), "1d4 separate"),
    (columns("Use a different roll for each."), "1d4 separate"),
    (columns("Roll one die per heading."), "1d4 separate"),
    (columns("Results in a row are not linked."), "1d4 separate"),
    (columns("Roll once; the entries in a row go together."), "1d4"),
    (columns("Roll 1d4 each morning."), "1d4"),
    (columns("Roll 1d4 for each NPC in the room."), "1d4"),
    (columns("Roll 1d4. The Goal column is optional."), "1d4"),
    (columns("Roll 1d4 and use the Goal column if they talk."), "1d4"),
    (columns("Roll 1d4, then read the column for the party's standing.", "Loved | Hated"), "1d4 choice"),
    (columns("Find your faction along the top and roll 1d4.", "Guild | Crown"), "1d4 choice"),
    (columns("Roll 1d4 according to the current phase of the moon.", "New | Half | Full"), "1d4 choice"),
    (columns("", "Plains | Mountains | Underdark"), "1d4 choice"),
    (columns("", "1st–4th level | 5th–10th level"), "1d4 choice"),
    (columns("", "First name | Last name"), "1d4 separate"),
    (columns("", "Weapon | Damage | Cost"), "1d4"),
    (columns("If nothing comes to mind, roll on each of the following questions.", "Who? | Why?"), "1d4 separate"),
    (columns("Roll twice and combine.", "Description | Theme"), "1d4 separate"),
    (columns("Roll 1d8 for each, and take that many.\n\n<!-- roll: d4 -->", "Herb | Use"), AMBIGUOUS),
    (
        "## Folk\n\n"
        + table("d2 | Face | Speech | Vice", "1 | Thin | Slow | Dice", "2 | Red | Roll on the Vice column | Gin"),
        "1d2 separate",
    ),
    ("## Hoard\n\n" + table("d3 | CP | GP", "1 | - | 2d6", "2 | 3d6 | -", "3 | - | -"), "1d3"),
    (
        "## Foe\n\n" + table("d2 | Beast | Horror", "1 | Rat | Eye", "2 | Roll in the Horror column | Ooze"),
        "1d2 choice",
    ),
]
SIX = "".join(f"{n}. w{n}\n" for n in range(1, 7))
NESTED = "".join(f"{n}. w\n" + "".join(f"    {m}. x\n" for m in range(1, 5)) for n in (1, 2))
D36 = [f"{tens}{ones} | w" for tens in range(1, 4) for ones in range(1, 7)]
TRADES = table("1-6 | 7-15 | 16-20", "Farms | Mills | Mines")
FORMS = [
    (
        "Roll d6 twice, down then across.\n\n" + table("d6 | 1-3 | 4-6", "1-3 | a | b", "4-6 | c | d"),
        "1d6, 1d6, 1d6",
    ),
    ("When you fall, roll 1d4 for damage and remember:\n\n- Aa\n- Bb\n- Cc\n- Dd\n", NONE),
    ("Weighted loot. A higher weight is more common.\n\n" + table("Item | Weight", "Rag | 3", "Orb | 1"), "1d4"),
    ("d4: (1) Hums, (2) Spits, (3) Winks, (4) Lies.", "1d4"),
    ("## Example of play\n\n**Result:** She takes 1d4 damage.\n", NONE),
    ("## Rats (1d2)\n\nRoll on this table.\n\n" + table("Rats | Chance", "1 | 70%", "2 | 30%"), "1d100"),
    (f"Roll 2d6:\n\n**First d6** (front):\n\n{SIX}\n**Second d6** (back):\n\n{SIX}", "1d6, 1d6"),
    ("## 2d2 odds\n\n" + table("Result | Chance", "2 | 1/4", "3 | 2/4", "4 | 1/4"), NONE),
    (table("Resultado | Giro", *(f"{n} | a" for n in range(6, 0, -1))), AMBIGUOUS),
    (f"# Worlds\n\nRoll for what you need.\n\n## Trade\n\n{TRADES}", "1d20"),
    (f"# Worlds\n\nRoll for what you need.\n\n## Trade by level\n\n{TRADES}", AMBIGUOUS),
    (f"# Worlds\n\n## Trade\n\n{TRADES}", AMBIGUOUS),
    (under("4d6, count sixes.", "Sixes", POOL), "4d6>=6"),
    ("The pedlar rolls up her awning.\n\n" + table("Weight | Goods", "10 | Iron", "5 | Silk"), NONE),
    ("Random things that I carry\n\n" + table("Item | Weight", "Lamp | 2", "Knife | 1"), AMBIGUOUS),
    (
        "To make a spell, roll 2d6 for its form. The first d6 gives the group, the second the row.\n\n"
        + table(" | 1-3 | 4-6", *(f"{n} | a | b" for n in range(1, 7))),
        ", ".join(["1d6"] * 7),
    ),
    (under("", "d36", D36), "1d3x10+1d6"),
    (under("Roll a d3 for the tens and a d6 for the ones.", "Roll", D36), "1d3x10+1d6"),
    (under("", "d36", ("1-20 | a", "21-36 | b")), "1d36"),
    (under("", "d36", ("11-36 | a",)), AMBIGUOUS),
    (under("", "d6 + Stress", ("1-6 | a", "7 | b", "8 | c", "9+ | d")), "1d6"),
    ("**Reward:** Roll 1d4: 1) 2d6 gp, 2) 1d3 gems, 3) a tool, 4) a map\n", "1d4"),
    (
        "## Curse\n\n"
        + table("d2 | Curse | Stage | Sign", "1 | Rot | 1 | a", " | | 2 | b", "2 | Fur | 1 | c", " | | 2 | d"),
        "1d2",
    ),
    (f"## Surprise\n\nRoll 1d6 for initiative:\n\n{SIX}", "1d6"),
    (f"# Random tables\n\n## Making a character\n\n{SIX}", NONE),
    ("## Fights\n\n1. Declare\n2. Move\n3. Strike\n4. Roll again next round\n", NONE),
    ("Light weapons (d4): dagger, club, sling, dart\n", NONE),
    ("Hit die (d4): wizard, thief, bard, monk\n", NONE),
    (listed("Perch ^204", "Pike", "Eel", "Dab"), "1d4"),
    (listed("Perch ^1", "Pike ^2", "Eel ^3", "Dab ^4"), "1d4"),
    (
        "## Cargo\n\n"
        + table(
            "d4 | Subroll | Cargo",
            "1-2 | d2 | Food",
            " | 1 | a",
            " | 2 | b",
            "3-4 | d3 | Ore",
            " | 1-2 | c",
            " | 3 | d",
        ),
        "1d4, 1d2, 1d3",
    ),
    ("## Band\n\n" + table("d2 | Many | Foe", "1 | 1 | Ogre", " | 4 | Imps", "2 | 1 | Hag", " | 3 | Cats"), "1d2"),
    ("## Road\n\nRoll 1d6.\n\n" + table("Day | Night | Foe", "1-4 | 1 | a", "5-6 | 2-6 | b"), "1d6, 1d6"),
    (
        "## Meeting\n\nRoll 2d10.\n\n### Reply\n\n"
        + table("Kind | Rude | Reply", "2-12 | 2-5 | a", "13-20 | 6-20 | b"),
        "2d10, 2d10",
    ),
    ("Roll 2d6 for beasts and d6+d10 for folk.\n\n" + "".join(f"{n}. w{n}\n" for n in range(1, 17)), AMBIGUOUS),
    (
        "## Wound\n\n" + table("d2 | Wound", "1-2 | Roll 1d6 and consult the list. It lasts.<br>1-2: Eye<br>3-6: Arm"),
        "1d2, 1d6",
    ),
    ("## Strike\n\n**Result:** On a 10+, you do it. On a 7-9, you take 1d6 damage.\n", NONE),
    (f"## Omen\n\nRoll 1d2, then 1d4.\n\n{NESTED}", "1d2, 1d4, 1d4"),
    (f"## Omen\n\nRoll 1d2, and again on its sub-list.\n\n{NESTED}", "1d2, 1d4, 1d4"),
    (f"## Omen\n\nRoll 1d2, then follow what it says.\n\n{NESTED}", "1d2"),
    ("## Wands\n\n1. Fire\n2. Ice\n3. Sleep\n4. Roll again\n", "1d4"),
    ("## Picking\n\n1. Roll a d6\n2. Add your skill\n3. Compare\n4. Roll again\n", NONE),
    (f"# Random tables\n\n## Hats\n\n{SIX}", "1d6"),
    (f"# Random tables\n\n## Contents\n\n{SIX}", NONE),
    ("## Hats\n\n" + "".join(f"{n}. w{n}\n" for n in range(1, 21)), AMBIGUOUS),
    (f"## Fights\n\nEach side rolls 1d6 for initiative:\n\n{SIX}", NONE),
    ("## Past\n\nRoll 1d3:\n\n1:Acolyte\n2:Beggar\n3:Cook\n", "1d3"),
    ("Mood (d4): calm, cross, sly, or shy.\n", "1d4"),
    ("Mood (d6): calm, cross, sly, shy.\n", NONE),
    ("Damage (d4): cut, bruise, burn, bite\n", NONE),
    ("Mood (d4) — 1. Calm 2. Cross 3. Sly 4. Shy\n", "1d4"),
    (listed("Perch ^6", "Pike^3", "Eel"), "1d10"),
    (
        "## Kin\n\nRoll or choose from below:\n\n"
        + table("Kin | Gift", "Elf | Sight", "Imp | Wings", "Orc | Rage", "Rat | Nose"),
        "1d4",
    ),
    ("## Finds\n\n" + table("d2 | Find", "1 | A box. Roll 1d4:<br>1 – gold<br>2-4 – rags", "2 | Dust"), "1d2, 1d4"),
    ("## Finds\n\n" + table("d2 | Find", "1 | A box. Roll 1d4:<br>1 – gold<br>2 – rags", "2 | Dust"), "1d2"),
    ("## Paths\n\nRoll 5d4\n\n1. Open\n2. Steep\n3. Wet\n4. Shut\n", AMBIGUOUS),
    ("## Blast\n\nRoll d6.\n\n- `1–2` → Smoke\n- `3–6` → Fire\n", "1d6"),
    ("## Drops\n\nRoll for a drop.\n\n" + table("Item | Weight", "Slime | 5", "Fang | 2"), AMBIGUOUS),
    ("## Luck (2d6, keep highest)\n\n" + table("Roll | x", *D6), "2d6kh1"),
    ("## Luck\n\nRoll 2d6 and take the highest:\n\n- **1-3:** a\n- **4-5:** b\n- **6:** c\n", "2d6kh1"),
    ("## Smell\n\nRoll a d4 for the smell.\n\n- a\n- b\n- c\n- d\n", "1d4"),
    ("## Smell (d4)\n\n* a\n* b\n* c\n* d\n", "1d4"),
    ("## Smell\n\n**1d4**\n\n- a\n- b\n- c\n- d\n", "1d4"),
    ("## Smell\n\nThe room smells of (1d4):\n\n- a\n- b\n- c\n- d\n", "1d4"),
    ("## Smell\n\nRoll 1d6:\n\n- a\n- b\n- c\n- d\n- e\n", AMBIGUOUS),
    ("## Smell\n\nChoose one or roll:\n\n- a\n- b\n- c\n", "1d3"),
    ("## Pack\n\nYou start with 1d4 of these:\n\n- a\n- b\n- c\n- d\n", NONE),
    ("## Rest\n\nRoll 1d4 and apply these modifiers:\n\n- +1 fed\n- +1 warm\n- -1 wet\n- -1 ill\n", NONE),
    ("## Dagger\n\nDamage: 1d4\n\n- Light\n- Thrown\n- Cheap\n- Hidden\n", NONE),
    ("## Smell\n\nRoll 1d4.\n\n| Smoke | Brine | Rot | Roses |\n|---|---|---|---|\n", "1d4"),
    ("## Smell\n\n| d4 | 1. Smoke | 2. Brine | 3. Rot | 4. Roses |\n|---|---|---|---|---|\n", "1d4"),
    ("## Smell\n\n| 1d4 Smells |\n|---|\n| a |\n| b |\n| c |\n| d |\n", "1d4"),
    ("## Smell\n\n" + table("Roll | x", "1-6 | a"), "1d6"),
    ("## Catch\n\n" + table("Fish | %", "a | 50", "b | 30", "c | 20"), "1d100"),
    ("## Catch\n\n" + table("Fish | Probability", "a | 0.5", "b | 0.25", "c | 0.25"), "1d100"),
    ("## Catch\n\n" + table("Odds | Fish", "3 in 6 | a", "2 in 6 | b", "1 in 6 | c"), "1d6"),
    ("## Encounters\n\n" + table("Beast | Weight", "a | 5", "b | 2", "c | 1"), "1d8"),
    ("## Catch\n\nRoll for the catch.\n\n" + table("Chance | Fish", "60% | a", "30% | b", "30% | c"), AMBIGUOUS),
    ("## Population\n\n" + table("People | Share", "a | 60%", "b | 30%", "c | 10%"), NONE),
    ("## Skills\n\n" + table("Skill | Chance", "Climb | 80%", "Hide | 10%", "Listen | 30%"), NONE),
    ("## Catch\n\nRoll:\n\n- Perch (60%)\n- Pike (30%)\n- Eel (10%)\n", "1d100"),
    ("## Loot\n\n" + table("Item | Weight", "Tent | 6", "Rope | 3", "Torch | 1"), NONE),
    (
        "## Wind\n\n" + table("Where | d6 | 1-2 | 3-4 | 5-6", "Coast | Wind | a | b | c", "Coast | Rain | d | e | f"),
        "1d6",
    ),
    (
        "## Wind\n\nRoll 1d6.\n\n"
        + table("Land | Time | 1-2 | 3-4 | 5-6", "Coast | Day | a | b | c", "Coast | Night | d | e | f"),
        "1d6 choice",
    ),
    ("## Wear\n\n" + table("d4 | Hat", "1-2 | a", "3-4 | b", "**Boots** | ", "1-3 | c", "4 | d"), "1d4, 1d4"),
    (
        "## Wear\n\n" + table("d4 | Thing", " | **Hats**", "1-2 | a", "3-4 | b", " | **Boots**", "1-3 | c", "4 | d"),
        "1d4, 1d4",
    ),
    (
        "## Wear\n\nRoll on each.\n\n" + table("Hats | ", "1-2 | a", "3-4 | b", "Boots | ", "1-3 | c", "4-6 | d"),
        "1d4, 1d6",
    ),
    ("## Mood\n\n- 1-2: a\n- 3-5: b\n- 6: c\n", "1d6"),
    ("## Tiers\n\nBy level:\n\n- 1-4: a\n- 5-10: b\n- 11-16: c\n- 17-20: d\n", NONE),
    ("## Tonight\n\n" + table("d20 | Who", "3 | a", "7 | b", "12 | c", "12 | d", "19 | e"), NONE),
    (
        "## Our rolls\n\n"
        + table("Session | d6 | What", "1 | 4 | a", "2 | 2 | b", "3 | 6 | c", "4 | 1 | d", "5 | 4 | e", "6 | 3 | f"),
        NONE,
    ),
    (
        "## Checks\n\n" + table("d6 | What", "4 | a", "2 | b", "6 | c", "1 | d", "4 | e", "3 | f", "5 | g", "2 | h"),
        NONE,
    ),
    (
        "## Beast\n\n"
        + table("d2 | Kind | d4 | Beast", "1 | Bird | 1-2 | a", " | | 3-4 | b", "2 | Fish | 1-3 | c", " | | 4 | d"),
        "1d2, 1d4, 1d4",
    ),
    (
        "## Beast\n\n" + table("Land | d4 | Beast", "Fen | 1-2 | a", " | 3-4 | b", "Hill | 1-3 | c", " | 4 | d"),
        "1d4, 1d4",
    ),
    ("## Smell\n\nRoll d4 or pick:\n\n- a\n- b\n- c\n- d\n", "1d4"),
    ("## Smell\n\nWhat do they smell? (d4)\n\n- a\n- b\n- c\n- d\n", "1d4"),
    (
        "## Smell\n\nRoll 1d4 to see what the room smells of when the door is first opened.\n\n- a\n- b\n- c\n- d\n",
        "1d4",
    ),
    ("## d4 Smells\n\nThe air is thick down here.\n\n- a\n- b\n- c\n- d\n", "1d4"),
    ("## Smell\n\nRoll a four-sided die:\n- a\n- b\n- c\n- d\n", "1d4"),
    ("## Smell\n\nRoll 1d4:\n\n- If it rains, mould\n- b\n- c\n- d\n", "1d4"),
    (
        "## Fight\n\nRoll 1d4 for initiative.\n\n- Highest first.\n- Ties to us.\n- Each round.\n- Slow last.\n",
        NONE,
    ),
    ("## Smell\n\nRoll 1d6:\n\n- a\n- b\n- c\n", AMBIGUOUS),
    ("## Smell\n\n<!-- roll: 1d4 -->\n- a\n- b\n- c\n- d\n", "1d4"),
    ("## Smell\n\nRoll 1d6:\n\n- On a 1-3, a\n- On a 4-5, b\n- On a 6, c\n", "1d6"),
    ("## Catch\n\nRoll on this table.\n\n" + table("Fish | Frequency", "a | 4", "b | 3", "c | 1"), "1d8"),
    ("## Catch\n\nPick at random, by weight.\n\n" + table("Wt | Fish", "4 | a", "3 | b", "1 | c"), "1d8"),
    ("## Catch\n\n" + table("Chance (%) | Fish", "12.5 | a", "37.5 | b", "50 | c"), "1d200"),
    ("## Catch\n\n" + table("Chance | Fish", "33% | a", "33% | b", "33% | c"), "1d99"),
    ("## Catch\n\nRoll d100.\n\n" + table("% | Fish", "60 | a", "30 | b", "10 | c"), "1d100"),
    ("## Catch\n\nRoll on this table.\n\n" + table("d4 | Fish | Weight", "1-2 | a | 3", "3-4 | b | 9"), "1d4"),
    ("## Catch\n\nRoll on this table.\n\n" + table("Fish | Weight (lb)", "a | 3", "b | 9"), "1d2"),
    ("## Catch\n\nRoll on this table.\n\n" + table("Chance | Fish", "1/2 | a", "1/3 | b", "1/6 | c"), "1d6"),
    ("## Catch\n\nRoll on this table.\n\n- Perch (x3)\n- Pike (x2)\n- Eel\n", "1d6"),
    (
        "## Lost\n\nRoll for getting lost each day.\n\n"
        + table("Terrain | Chance", "Road | 1 in 6", "Wood | 2 in 6", "Bog | 3 in 6"),
        NONE,
    ),
    ("## Things\n\n" + table(" | ", *(f"{i} | w{i}" for i in range(1, 7))), AMBIGUOUS),
    ("## Omen\n\nRoll 1d4 on waking:\n\n* a\n* b\n* c\n* d\n", "1d4"),
    ("## Omen\n\n*Roll d4*\n\n+ a\n+ b\n+ c\n+ d\n", "1d4"),
    ("## Omen\n\nRoll 2d4:\n\n- a\n- b\n- c\n- d\n- e\n- f\n- g\n", "2d4"),
    ("## Omen\n\n> [!note] Roll 1d4\n> - a\n> - b\n> - c\n> - d\n", "1d4"),
    ("## Omen\n\n" + table("Likelihood | Omen", "70 % | a", "20 % | b", "10 % | c"), "1d100"),
    ("## Random omen\n\n" + table("Omen | Weighting", "a | 2", "b | 1"), "1d3"),
    ("## Omen\n\n" + table("1d4 | 1 | 2 | 3 | 4", " | a | b | c | d"), "1d4"),
    ("## Rumours\n\n" + "".join(f"{n}. w{n}\n" for n in range(1, 7)), "1d6"),
    ("## Setting up\n\n" + "".join(f"{n}. w{n}\n" for n in range(1, 7)), NONE),
    ("## Wind\n\nRoll a die:\n\n| 1-2 | 3-4 | 5-6 |\n|---|---|---|\n| a | b | c |\n", "1d6"),
    ("## Wind\n\n" + table("🎲 | Wind", "⚀ ⚁ | a", "⚂ ⚃ | b", "⚄ ⚅ | c"), "1d6"),
    ("## Loot\n\n" + table("1-100 | Loot", "1-60 | a", "61-100 | b"), "1d100"),
    ("## Loot\n\n" + table("d3 | Loot", "One | a", "Two | b", "Three | c"), "1d3"),
    ("## Loot\n\n" + table("d6 | Loot", "Odd | a", "Even | b"), "1d6"),
    ("## Loot\n\n" + table("d6 | Loot", "1 | a", "4 | b", "Otherwise | c"), "1d6"),
    ("## Loot\n\n" + table("d6 | Loot", "Low | a", "High | b"), AMBIGUOUS),
    ("## Loot\n\n" + table("d10 | Loot", "1 thru 9 | a", "10 only | b"), "1d10"),
    ("## Loot\n\n" + table("d66 | Loot", *(f"{n}x | w{n}" for n in range(1, 7))), "d66"),
    ("## Wear\n\n" + table("Hat (d6) | Boots (d8)", "1-3 Cap | 1-2 Clogs", "4-6 Hood | 3-8 Waders"), "1d6, 1d8"),
    ("## Wear\n\n" + table("Roll | Hat (d2) | Boots (d3)", "1 | a | b", "2 | c | d", "3 | | e"), "1d2, 1d3"),
    ("## Place\n\n" + table("d2 | d2 | Place", "1 | 1 | a", '" | 2 | b', "2 | 1 | c", '" | 2 | d'), "1d2, 1d2, 1d2"),
    ("## Catch\n\nRoll d100.\n\n" + table("Fish | Chance", "a | 60 percent", "b | 40 percent"), "1d100"),
    ("## Inn\n\n" + table("d2 | Before | After", "1 | Ash- | ford", "2 | Elm- | wick"), "1d2 separate"),
    (under("Roll 3D and consult the table.", "Roll", ("9 or less | a", "10 or more | b")), "3d6"),
    (under("It deals 1d4 poison and 1d6 if fresh. Test Grit.", "Result", ("3 or less | a", "4+ | b")), NONE),
    (under("Likely: 2d6kh1, even: 1d6, unlikely: 2d6kl1", "Roll", D6), "1d6"),
    (under("", "d6", D6, "If likely, roll 2d6 and take the highest.\n"), "1d6"),
    ("## Omen\n\n" + table("# | Omen", *(f"{i} | w{i}" for i in range(1, 9))), AMBIGUOUS),
]
SPREADSHEETS = [
    ({"Loot.csv": 'd6,Loot\r\n1-3,"Rope, wet"\r\n4-6,Coin\r\n'}, "1d6"),
    ({"Loot.csv": "\ufeffsep=;\nd6;Loot;;\n1-3;Rope, wet;;\n4-6;Coin;;\n;;;\n"}, "1d6"),
    ({"Loot.tsv": 'd6\tLoot\n1-3\t"Run!" she says\n4-6\tCoin\n'}, "1d6"),
    ({"Loot.csv": "Weight,Loot\n3,Rope\n1,Coin\n"}, "1d4"),
    ({"Finds.csv": "Find,Weight\nRope,3\nCoin,1\n"}, "1d4"),
    ({"Names.csv": "Name\nAda\nBo\nCy\n"}, "1d3"),
    ({"Loot.csv": "1,Rope\n2,Coin\n3,Key\n"}, "1d3"),
    ({"Loot.csv": "d6,Loot\n03-Jan,Rope\n06-Apr,Coin\n"}, AMBIGUOUS),
    ({"Loot.csv": "Min,Max,Loot\n1,3,Rope\n4,6,Coin\n"}, "1d6"),
    ({"Loot.csv": "Roll,Loot\n1,Rope\n2,Coin\n3,Key\n4,Map\n"}, "1d4"),
    ({"Gear.csv": "Item,Weight,Cost\nRope,3,1\nTent,9,5\n"}, NONE),
]


@pytest.mark.parametrize(("source", "meant"), DICE + COLUMNS + FORMS + SPREADSHEETS)
def test_a_table_is_read_as_its_author_meant(tmp_path, source, meant):
    report = report_on(tmp_path, source)
    rolled = [found for found in report.kit.tables.values() if not found.broken]
    read = ", ".join(f"{found.dice} {found.kind}".removesuffix(" record") for found in rolled)
    assert read == (NONE if meant == AMBIGUOUS else meant)
    assert all(found.reasons for found in rolled)
    if meant != NONE:
        assert bool(report.problems) == (meant == AMBIGUOUS), report.problems


SUBHEADINGS = (
    "### 1. The Widow\n\nPearls.\n\n#### Her house\n\nBig.\n\n### 2-3: The Abbot\n\nPrayers.\n\n### 4. The Crow\n"
)


@pytest.mark.parametrize("opening", ["## Patrons (d4)", "## Patrons\n\nRoll a d4 to see who pays:"])
def test_numbered_subheadings_under_a_die_are_its_results_and_stay_sections(tmp_path, opening):
    report = report_on(tmp_path, f"{opening}\n\n{SUBHEADINGS}")
    (found,) = report.kit.tables.values()
    rows = [(row.ranges, row.cells[0].plain) for row in found.rows]
    assert rows == [(((1, 1),), "The Widow"), (((2, 3),), "The Abbot"), (((4, 4),), "The Crow")]
    assert [excerpt.text.plain for excerpt in found.rows[1].recipe.cells[0].excerpts] == ["Prayers."]
    assert (len(report.kit.pages[0].sections), list(report.problems)) == (5, [])


@pytest.mark.parametrize(
    "words", ["", "Each turn, roll 1d4 on the encounter table.", "Roll 1d4, then follow these steps:"]
)
def test_numbered_rooms_and_steps_are_not_results(tmp_path, words):
    report = report_on(tmp_path, f"## The Crypt\n\n{words}\n\n{SUBHEADINGS}")
    assert not report.kit.tables and not report.problems


@pytest.mark.parametrize(
    ("line", "name"),
    [
        ("2d6, highest die counts", "Thing"),
        ("2d6 - best one", "Thing"),
        ("2d6, lowest", "Thing"),
        ("2d6 take highest", "Thing"),
        ("High Road (d6)", "High Road"),
        ("**Roll on the table below.**", "Thing"),
        ("**Roll: + tier bonus**", "Thing"),
    ],
)
def test_a_line_that_only_says_how_to_roll_is_not_the_tables_name(tmp_path, line, name):
    (found,) = report_on(tmp_path, under(line, "Roll", D6)).kit.tables.values()
    assert found.name == name


@pytest.mark.parametrize(
    ("heading", "name"),
    [
        ("Luck (2d20, take lowest)", "Luck"),
        ("Luck (d20, by night)", "Luck (by night)"),
        ("Luck (d20 Table)", "Luck (Table)"),
        ("Luck (choose or roll d20)", "Luck"),
    ],
)
def test_dice_leave_no_stray_comma_in_a_name(tmp_path, heading, name):
    assert [each.name for each in report_on(tmp_path, f"## {heading}\n\n{LUCK}").kit.tables.values()] == [name]


def test_a_name_is_found_without_its_emoji(tmp_path):
    assert "luck" in report_on(tmp_path, f"## \u2600\ufe0f Luck\n\n{LUCK}").kit.table_names


def test_one_entry_and_then_dashes_left_of_the_die_are_no_part_of_the_table(tmp_path):
    text = "## Sailor\n\n" + table("Gift | d3 | Growth", "Rope | 1 | Quick", "— | 2 | Strong", "— | 3 | Sly")
    assert [column.name for column in report_on(tmp_path, text).kit.tables["page.md#sailor"].columns] == ["Growth"]


def test_rows_that_cannot_come_up_are_not_titles(tmp_path):
    report = report_on(tmp_path, under("", "Roll", ("-- | a", "-- | b", *D6)))
    assert [len(each.rows) for each in report.kit.tables.values()] == [5]
    assert not report.kit.pages[0].near_misses


def test_like_tables_of_several_cases_take_the_names_of_their_chapters(tmp_path):
    towns = "### Towns\n\n" + table("East (d6) | West (d6) | Size", "1-4 | 1 | a", "5-6 | 2-6 | b")
    names = [each.name for each in report_on(tmp_path, f"## Ice\n\n{towns}## Sand\n\n{towns}").kit.tables.values()]
    assert names == ["Ice: Towns: East", "Ice: Towns: West", "Sand: Towns: East", "Sand: Towns: West"]


def test_a_comment_below_the_last_table_is_reported(tmp_path):
    report = report_on(tmp_path, columns("", after="<!-- roll: each column -->\n"))
    assert [problem.code for problem in report.problems] == ["dice"]


def test_the_hint_for_a_missing_die_names_the_one_that_fits(tmp_path):
    assert "roll: 1d20" in report_on(tmp_path, TRADES).problems[0].hint
