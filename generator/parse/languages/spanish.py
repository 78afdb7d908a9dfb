"""Spanish. Model-translated."""

# ruff: noqa: E501 (a pattern is easier to read on one line)

from generator.parse.languages.phrasebook import DICE, TABLE, Phrasebook

_THE = r"(?-i:(?:el|la|los|las) )?"
_OF = r"(?:de (?:la |los |las )?|del )"
_TO = r"(?:a (?-i:la |los |las )?|al )"
_NAME = r"([^-+−–].*?)"
_PER_TRY = "por cada intento (?:anterior|previo)"
_BY = r"(?: en ([0-9]+)(?: grados?| pasos?)?)"
_QUOTED = r"[\"«“] ?(.+?) ?[\"»”]"
_ROLL = r"(?:tir(?:a[rd]?|en?)|lan(?:za[rd]?|cen?)|(?:haz|haced|haga|hacer|realiza) una tirada)"
_REROLL = r"(?:(?:vuelv[ea]n?|volve[rd]) a (?:tirar|lanzar)|(?:repit[ea]|repeti[rd]) la tirada|relanza[rd]?|(?:(?:haz|haced|haga) )?(?:otra|(?:una )?nueva) tirada)"
_A_DIE = r"(?: (?:el|los|un) dados?)?"
_A_TABLE = r"(?:sub)?(?:tablas?|listas?)"
_STOP = r"alto|fin|para[rd]?|detente|detener(?:se)?"
_NUMBERS = {"un[ao]?": "one", "dos": "two", "tres": "three", "cuatro": "four", "cinco": "five", "seis": "six",
            "siete": "seven", "ocho": "eight", "nueve": "nine", "diez": "ten"}  # fmt: skip

SPANISH = Phrasebook(
    keys={
        "rolls in order": r"(?:tiradas|tirar?|lanzamientos) (?:en|por) orden|orden de (?:las )?tiradas",
        "sizes": "tamaños",
        "shrinks on": r"(?:se reduce|disminuye|baja|mengua|encoge) (?:con|en)",
        "held at base odds": r"probabilidades sin cambios|mantienen su probabilidad base",
        "other rows keep": r"(?:las )?(?:demás|otras) filas (?:conservan|mantienen)",
        "then": "luego|después|entonces",
    },
    headings={
        "then": "luego|después|entonces",
        "starts at": r"(?:empieza|comienza) (?:en|por)",
        "chance": "probabilidad",
        "favours": r"favorece|favorecid[ao]s",
        "exactly": "exactamente",
    },
    words={
        "result": "resultado",
        "then": "luego|después",
        "and": "y",
        "by": "por|según",
        "on": "en|con",
        "to": "a",
        "out of": "de cada|de|entre|en",
        "half": "mitad",
        "roll: each column": "cada columna",
        "roll: one column": "una columna",
        "roll: row": "fila",
        "roll: no": "no",
        "column": "columnas?",
        "each column": r"(?:para|en|por) (?:cada(?: una de las)?|todas las|ambas) columnas?|por columna|cada columna (?:\w+ ){0,3}(?:por separado|independiente\w*)",
        "one column": r"(?:elige|escoge|elija) (?:una|la|tu) columna|columna (?:correspondiente|adecuada|apropiada|que corresponda|de la estación)",
        "whole row": r"toda la fila|fila (?:entera|completa)|misma fila",
        "denial": r"no (?:tir|lan)\w+|nunca|en (?:vez|lugar) de",
        "highest": r"(?:más altos?|mayor(?:es)?|mejor(?:es)?)",
        "lowest": r"(?:más bajos?|menor(?:es)?|peor(?:es)?)",
        "keep": r"(?:quédate con|quedándote con|conserva(?:ndo)?|toma(?:ndo)?)",
        "drop": r"(?:descarta(?:ndo)?|ignora(?:ndo)?|elimina(?:ndo)?|quita(?:ndo)?)",
        "the": "el|los",
        "die": "dados?|resultados?",
        "seasons": "primavera|verano|otoño|invierno",
        "times of day": "día|noche|amanecer|anochecer|mañana|tarde",
        "terrains": r"(?:bosque|pantano|desierto|llanura|colina|montaña|río)s?|ciudad|costa",
        "parts": r"apellidos?|apodos?|(?:pre|su)fijos?|adjetivos?|sustantivos?|verbos?",
    },
    effects=(
        (_STOP, "stop"),
        (rf"{_REROLL}|{_ROLL} (?:de nuevo|otra vez)", "roll again"),
        (rf"prueba(?: de)? {_QUOTED},? o (?:stop|{_STOP})", r'check "\1" or stop'),
        (rf"(?:ve|ir|pasar?|saltar?|vuelve|volver) {_TO}(.+)", r"go to \1"),
        (rf"marcar? {_NAME}", r"mark \1"),
        (r"(?:próximo|siguiente) intento (.+)", r"next try \1"),
        (rf"reiniciar? {_THE}(.+)", r"reset \1"),
        (rf"(?:sub(?:e|ir)|aumentar?) {_THE}{_NAME}{_BY} {_PER_TRY}", r"raise \1 by \2 for each earlier try"),
        (rf"bajar? {_THE}{_NAME}{_BY} {_PER_TRY}", r"lower \1 by \2 for each earlier try"),
        (rf"(?:sub(?:e|ir)|aumentar?) {_THE}{_NAME}{_BY}", r"raise \1 by \2"),
        (rf"(?:sub(?:e|ir)|aumentar?) {_THE}{_NAME}", r"raise \1"),
        (rf"bajar? {_THE}{_NAME}{_BY}", r"lower \1 by \2"),
        (rf"bajar? {_THE}{_NAME}", r"lower \1"),
        (rf"(?:fijar?|pon(?:er)?) {_THE}(.+?) (?:en|a) (.+)", r"set \1 to \2"),
        (rf"avanzar? {_THE}(.+?) en (\S*\d\S*)", r"advance \1 by \2"),
        (rf"avanzar? {_THE}{_NAME}", r"advance \1"),
        (rf"(?:sumar?|añad(?:e|ir)) (.+?) {_TO}(.+)", r"add \1 to \2"),
        (rf"restar? (.+?) (?:{_OF}|{_TO})(.+)", r"take \1 from \2"),
        (r"agrandar? cada (.+)", r"grow every \1"),
        (rf"agrandar? {_THE}(.+?){_BY}", r"grow \1 by \2"),
        (rf"agrandar? {_THE}(.+)", r"grow \1"),
        (r"(?:encoger?|reducir) cada (.+)", r"shrink every \1"),
        (rf"(?:encoger?|reducir) {_THE}(.+?){_BY}", r"shrink \1 by \2"),
        (rf"(?:encoger?|reducir) {_THE}(.+)", r"shrink \1"),
        (rf"(?:(?:la )?próxima vez,?|próxim[ao]|siguiente) (.+) (?:se convierte en|pasa a ser) {_QUOTED}", r'next \1 becomes "\2"'),
        (rf"(.+) (?:se convierte en|pasa a ser) {_QUOTED}", r'\1 becomes "\2"'),
        (r"(?:(?:la )?próxima vez,?|próxim[ao]|siguiente) (.+)", r"next \1"),
    ),
    rolling=r"(?:tir|lanz)a[rd]|tiradas?|(?:tir|lan[cz])[ea][ns]?(?= (?:\S+ ){0,2}(?:veces|de nuevo|nuevamente|vez|en)\b)|relanza[rd]?|véase|consulta",
    cells=(
        (r"no (?:(?:vuelvas|volver|volváis) a (?:tirar|lanzar)|tir\w+|lan[cz]\w+|repitas la tirada)", "never roll"),
        (r"(?:repit\w+|repeti[rd]) los (?:repetidos|duplicados)", "ignoring duplicates"),
        (rf"{_REROLL}{_A_DIE}", "reroll"),
        (rf"{_ROLL}{_A_DIE}", "roll"),
        (r"(?:haz|haced|haga|realiza)(?= \S+ tiradas)", "roll"),
        (r"de nuevo|otra vez|nuevamente|una vez más", "again"),
        (r"otras (?=\S+ veces)", ""),
        (r"(?:veces|vez)(?: más| adicionales)?", "times"),
        (r"tiradas(?: más| adicionales)?", "rolls"),
        (rf"en (?:esta(?: misma)?|la misma) {_A_TABLE}|en la {_A_TABLE}(?= ?(?:$|[.,;]))", "on this table"),
        (rf"en (?:las? )?{_A_TABLE} (?:{_OF})?(?=\S)", "on the "),
        (rf"(?:véase|ver|consulta) (?:la )?{_A_TABLE} (?:{_OF})?(?=\S)", "see "),
        (r"en caso|(?:de|por la) noche|de día|en (?:invierno|verano|otoño|primavera)", "if"),
        (rf"en(?: (?:el|l[ao]s?)(?= {TABLE}))?", "on"),
        (r"(?:ignor|descart)(?:ando|a[rd]?|e)|excepto|salvo", "ignoring"),
        (r"sin (?:repetir|repeticiones|duplicados)", "ignoring duplicates"),
        (r"(?:los )?(?:resultados )?(?:duplicados|repetidos)|las repeticiones", "duplicates"),
        (r"est[ea] (?:mism[ao] )?(?:resultado|fila|entrada)", "this result"),
        (r"(?:y )?(?:combin|aplic)(?:ando|a[rd]?)(?: (?:ambos|los(?: dos)?)(?: resultados)?)?", "and combine"),
        (r"(?:los|cualquier) resultados?(?: de)?|los(?= [0-9])", "results"),
        (rf"un (?={DICE})", ""),
        (r"distint[ao]s|diferentes", "different"),
        (r"(?:más )?abajo", "below"),
        (r"(?:más )?arriba", "above"),
        (r"o más", "or more"),
        (r"(?<=[0-9] )a(?= [0-9])", "-"),
        (r"con", "with"),
        (r"(?:y )?sum(?:ando|a)", "adding"),
        (r"a la tirada|al resultado", "to the roll"),
        (r"[ye]", "and"),
        (r"luego|después", "then"),
        (r"pero", "but"),
        (r"o|si no", "or"),
        (r"véase|ver|consulta", "see"),
        (r"si|cuando|a menos|puedes?|pueden|podéis|s[oó]lo|mañana|más tarde|cada|probabilidad", "if"),
        (r"sin|nunca", "without"),
        *_NUMBERS.items(),
    ),
)  # fmt: skip
