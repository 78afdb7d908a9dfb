"""French. Model-translated."""

# ruff: noqa: E501 (a pattern is easier to read on one line)

from generator.parse.languages.phrasebook import DICE, TABLE, Phrasebook

_THE = r"(?-i:(?:le|la|les) |l')?"
_OF = r"(?:de la |de l'|du |des |de |d')"
_TO = r"(?:à (?-i:la |l')?|aux? )"
_ER = r"(?:e[rzs]?)"
_NAME = r"([^-+−–].*?)"
_PER_TRY = "(?:par|pour chaque) (?:essai|tentative) (?:précédente?|antérieure?)"
_BY = r"(?: de ([0-9]+)(?: crans?| niveaux?| rangs?)?)"
_QUOTED = r"[\"«“] ?(.+?) ?[\"»”]"
_ROLL = rf"(?:lanc{_ER}|tir{_ER}|jet(?:e[rz]|tes?)|(?:fai(?:tes|re|s)|effectu{_ER}) un (?:jet|tirage|lancer))"
_REROLL = rf"(?:relanc{_ER}|retir{_ER}(?= (?:\S+ fois|sur|dans|le dé|les dés)\b|\W*$)|rejet(?:e[rz]|tes?)(?= (?:\S+ fois|sur|le dé|les dés)\b)|(?:refai(?:tes|re|s) (?:un|le)|fai(?:tes|re|s) un (?:nouveau|autre)) (?:jet|tirage|lancer)|nouveau (?:jet|tirage|lancer))"
_A_DIE = r"(?: (?:le|les|un) dés?)?"
_A_TABLE = r"(?:sous-)?(?:tables?|tableaux?|listes?)"
_NUMBERS = {"une?": "one", "deux": "two", "trois": "three", "quatre": "four", "cinq": "five", "six": "six",
            "sept": "seven", "huit": "eight", "neuf": "nine", "dix": "ten"}  # fmt: skip

FRENCH = Phrasebook(
    keys={
        "rolls in order": r"(?:jets|lancers|tirages|lance[rz]|tire[rz]) (?:dans l'ordre|en ordre)|ordre des (?:jets|lancers|tirages)",
        "sizes": "tailles",
        "shrinks on": r"(?:diminue|rétrécit|baisse|réduit|se réduit) (?:sur|à)",
        "held at base odds": r"(?:chances|probabilités) inchangées|gardent leurs chances de base",
        "other rows keep": r"(?:les )?autres lignes (?:gardent|conservent)",
        "then": "ensuite|puis|alors",
    },
    headings={
        "then": "ensuite|puis|alors",
        "starts at": r"(?:commence|débute|démarre) (?:à|par)",
        "chance": "chances|probabilité",
        "favours": r"favorise|favorisé(?:e?s)?",
        "exactly": "exactement",
    },
    words={
        "result": "résultat",
        "then": "puis|ensuite",
        "and": "et",
        "by": "par|selon",
        "on": "sur",
        "to": "à",
        "from": "de",
        "or more": "et (?:plus|au-delà|\\+)|ou \\+",
        "or less": "et moins|ou -",
        "at least": "à partir de|au moins",
        "up to": "jusqu'à|au plus",
        "over": "plus de",
        "under": "moins de",
        "out of": "(?:chances? )?sur",
        "half": "moitié",
        "roll: each column": "chaque colonne",
        "roll: one column": "une colonne",
        "roll: row": "ligne",
        "roll: no": "non",
        "column": "colonnes?",
        "each column": r"(?:pour|sur|dans|par) (?:chaque|chacune des|toutes les|les deux|les trois) colonnes?|par colonne|chaque colonne (?:\w+ ){0,3}(?:séparément|indépendamment)",
        "one column": r"choisi\w+ (?:une|la|votre) colonne|colonne (?:correspondant\w*|appropriée|adéquate|qui correspond|de (?:la saison|votre))",
        "whole row": r"(?:toute|même) (?:la )?ligne|ligne (?:entière|complète)",
        "denial": r"pas|jamais|sans|au lieu de|plutôt que",
        "highest": r"(?:plus (?:hauts?|élevés?|grands?|forts?)|meilleurs?)",
        "lowest": r"(?:plus (?:bas|faibles?|petits?)|pires?|moins bons?)",
        "keep": r"(?:(?:gard|conserv)(?:e[rz]?|ant)|prenez|prends|retenez)",
        "drop": r"(?:(?:ignor|retir|enl[eè]v|écart)(?:e[rz]?|ant))",
        "the": "les?",
        "die": "dés?|résultats?",
        "seasons": "printemps|été|automne|hiver",
        "times of day": "jour|nuit|aube|crépuscule|matin|soir",
        "terrains": r"(?:forêt|désert|plaine|colline|montagne|côte|mer|ville|rivière|donjon)s?|marais",
        "parts": r"prénoms?|noms? de famille|surnoms?|préfixes?|adjectifs?|verbes?",
    },
    effects=(
        (rf"(?:s')?arrêt{_ER}?(?:-vous)?(?: ici)?|fin", "stop"),
        (rf"relanc{_ER}|lanc{_ER} (?:à|de) nouveau", "roll again"),
        (rf"(?:test{_ER}?|jet)(?: de)? {_QUOTED},? (?:ou|sinon) (?:stop|fin|(?:s')?arrêt{_ER}?)", r'check "\1" or stop'),
        (rf"(?:all{_ER}|va|pass{_ER}|retourn{_ER}) {_TO}(.+)", r"go to \1"),
        (rf"marqu{_ER} {_NAME}", r"mark \1"),
        (r"prochaine? (?:essai|tentative) (.+)", r"next try \1"),
        (rf"réinitialis{_ER} {_THE}(.+)", r"reset \1"),
        (rf"augment{_ER} {_THE}{_NAME}{_BY} {_PER_TRY}", r"raise \1 by \2 for each earlier try"),
        (rf"(?:baiss|diminu){_ER} {_THE}{_NAME}{_BY} {_PER_TRY}", r"lower \1 by \2 for each earlier try"),
        (rf"augment{_ER} {_THE}{_NAME}{_BY}", r"raise \1 by \2"),
        (rf"augment{_ER} {_THE}{_NAME}", r"raise \1"),
        (rf"(?:baiss|diminu){_ER} {_THE}{_NAME}{_BY}", r"lower \1 by \2"),
        (rf"(?:baiss|diminu){_ER} {_THE}{_NAME}", r"lower \1"),
        (rf"(?:fix{_ER}|mett(?:re|ez)) {_THE}(.+?) à (.+)", r"set \1 to \2"),
        (rf"avanc{_ER} {_THE}(.+?) de (\S*\d\S*)", r"advance \1 by \2"),
        (rf"avanc{_ER} {_THE}{_NAME}", r"advance \1"),
        (rf"ajout{_ER} (.+?) {_TO}(.+)", r"add \1 to \2"),
        (rf"retir{_ER} (.+?) {_OF}(.+)", r"take \1 from \2"),
        (r"agrandi(?:r|ssez|s) chaque (.+)", r"grow every \1"),
        (rf"agrandi(?:r|ssez|s) {_THE}(.+?){_BY}", r"grow \1 by \2"),
        (rf"agrandi(?:r|ssez|s) {_THE}(.+)", r"grow \1"),
        (r"rédui(?:re|sez|s) chaque (.+)", r"shrink every \1"),
        (rf"rédui(?:re|sez|s) {_THE}(.+?){_BY}", r"shrink \1 by \2"),
        (rf"rédui(?:re|sez|s) {_THE}(.+)", r"shrink \1"),
        (rf"(?:(?:la )?prochaine fois,?|prochaine?) (.+) devien(?:nen)?t {_QUOTED}", r'next \1 becomes "\2"'),
        (rf"(.+) devien(?:nen)?t {_QUOTED}", r'\1 becomes "\2"'),
        (r"(?:(?:la )?prochaine fois,?|prochaine?) (.+)", r"next \1"),
    ),
    rolling=rf"lancez|relance[rzs]?|(?:re)?tire[rz]|(?:re)?jetez|(?:lancer?|(?:re)?tire|jette)s?(?= (?:\S+ fois|(?:\S+ )?sur|à nouveau|de nouveau|encore)\b)|(?:un|le|nouveau|autre|deux|trois) (?:jet|tirage)s?|voir(?= (?:la|[{TABLE}]))",
    cells=(
        (rf"(?:ne |n')(?:{_REROLL}|{_ROLL}) (?:pas|plus|jamais)|ne (?:pas|jamais) (?:{_REROLL}|{_ROLL})", "never roll"),
        (r"(?:re)?(?:lanc|tir)\w+ (?:les |tous les )?doublons", "ignoring duplicates"),
        (rf"{_REROLL}{_A_DIE}", "reroll"),
        (rf"{_ROLL}{_A_DIE}", "roll"),
        (r"(?:fai(?:tes|re|s)|effectue[rz])(?= \S+ (?:autres |nouveaux )?(?:jets|tirages))", "roll"),
        (r"(?:à|de) nouveau|encore une fois|une (?:nouvelle|autre|seconde) fois|une fois (?:de plus|encore)", "again"),
        (r"encore (?=\S+ fois)", ""),
        (r"fois(?: de plus| supplémentaires?)?", "times"),
        (r"(?:autres |nouveaux )?(?:jets|tirages)(?: supplémentaires)?", "rolls"),
        (rf"(?:sur|dans) (?:cette(?: même)?|ce(?: même)?|la même|le même) {_A_TABLE}|(?:sur|dans) l[ae] {_A_TABLE}(?= ?(?:$|[.,;]))", "on this table"),
        (rf"(?:sur|dans) (?:(?:l[ae]|les) )?{_A_TABLE} (?:{_OF})?(?=\S)", "on the "),
        (rf"voir (?:l[ae] )?{_A_TABLE} (?:{_OF})?(?=\S)", "see "),
        (rf"(?:sur|dans)(?: l[ae]s?(?= {TABLE}))?", "on"),
        (r"(?:en )?(?:ignor|écart)(?:ant|e[rz]?)|sans tenir compte(?: de| des)?|sauf|hormis", "ignoring"),
        (r"sans (?:doublons?|répétitions?)", "ignoring duplicates"),
        (r"(?:les )?(?:doublons|répétitions|résultats identiques)", "duplicates"),
        (r"(?:ce|cette|tout nouveau) (?:même )?(?:résultat|ligne|entrée)", "this result"),
        (r"(?:et |en )?(?:combin|cumul|appliqu)(?:ant|e[rz]?)(?: les(?: deux)?(?: résultats)?)?", "and combine"),
        (r"(?:les|tout|tous les) résultats?(?: de)?|les(?= [0-9])", "results"),
        (rf"une? (?={DICE})", ""),
        (r"différent(?:e?s)?", "different"),
        (r"ci-dessous", "below"),
        (r"ci-dessus", "above"),
        (r"ou plus", "or more"),
        (r"supérieurs? à", "above"),
        (r"(?<=[0-9] )à(?= [0-9])", "-"),
        (r"avec", "with"),
        (r"(?:et |en )?ajout(?:ant|e[rz]?)", "adding"),
        (r"au (?:jet|résultat|dé)", "to the roll"),
        (r"or", "gold"),  # Or it would be taken for the English word.
        (r"et", "and"),
        (r"puis|ensuite", "then"),
        (r"mais", "but"),
        (r"ou|sinon", "or"),
        (r"voir", "see"),
        (r"si|s'(?:ils?|elles?)|quand|lorsque?|à moins|pouvez|peu[tx]|peuvent|en cas|seulement|(?:la|de) nuit|de jour|demain|plus tard|chaque|chances?|en (?:hiver|été|automne)", "if"),
        (r"sans|inutile de|au lieu de", "without"),
        *_NUMBERS.items(),
    ),
)  # fmt: skip
