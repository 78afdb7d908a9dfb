"""Rules in French, German and Spanish are read as their English is. Model-translated."""

import pytest

from generator.model.effects import Again
from generator.parse.rules.effect_forms import find_form
from generator.parse.tables.keys import parse_key
from tests.parse.reading import report_on, table
from tests.support import ROOT

GEMS = "## Gems\n\n" + table("d2 | Gems", "1 | Opal", "2 | Jet")
CELLS = {
    "Roll twice": ["Relancez deux fois", "Lancer 2 fois sur cette table.", "Faites deux jets sur cette table",
                   "Würfle zweimal", "Zweimal würfeln", "2x auf dieser Tabelle würfeln", "Wirf noch zwei Mal",
                   "Tira dos veces", "Vuelve a tirar dos veces en esta tabla", "Haz dos tiradas en esta tabla"],
    "Roll again": ["Relancez", "Relancez le dé.", "Lancez à nouveau", "Refaites un jet", "Noch einmal würfeln",
                   "Würfle erneut", "Neu würfeln!", "Tira de nuevo", "Vuelve a tirar", "Repite la tirada"],
    "Roll twice, ignoring this result": ["Relancez deux fois en ignorant ce résultat",
                                         "Zweimal würfeln, dieses Ergebnis ignorieren",
                                         "Würfle zweimal und ignoriere dieses Ergebnis",
                                         "Tira dos veces, ignorando este resultado"],
    "Roll three times, ignoring 5-6": ["Lancez trois fois, en ignorant les résultats de 5 à 6",
                                       "Dreimal würfeln (5-6 ignorieren)", "Tira tres veces e ignora los 5-6"],
    "Roll twice, no duplicates": ["Tirez deux fois, sans doublons", "Würfle zweimal, ohne Doppelte",
                                  "Tira dos veces sin repetir"],
    "Roll 1d4 times on [Gems](#gems)": ["Lancez 1d4 fois sur la table des [Gems](#gems)", "1W4 Mal auf [Gems] würfeln",
                                        "Würfle 1W4-mal auf der Tabelle Gems", "Tira 1d4 veces en la tabla de Gems"],
    "Roll on the Gems table": ["Tirez sur la table Gems", "Auf der Gems-Tabelle würfeln", "Tira en [[#Gems]]"],
    "Gold, and roll again": ["Or, et relancez", "Gold, und würfle erneut", "Oro, y tira otra vez"],
    "If it rains, roll twice": ["S'il pleut, relancez deux fois", "Wenn es regnet, würfle zweimal",
                                "Si llueve, tira dos veces"],
    "Do not roll again": ["Ne relancez pas", "Nicht noch einmal würfeln", "No vuelvas a tirar"],
    "A whip": ["Une lance", "Il tire sur la corde", "Er wirft zweimal einen Stein", "Una tira de cuero", "Lancer"],
}  # fmt: skip


def asked_for(folder, words):
    rows = ["1 | Mud", f"2 | {words}", "3-4 | Ash", "5-6 | Ice"]
    report = report_on(folder, "## Loot\n\n" + table("d6 | Loot", *rows) + GEMS)
    assert not report.problems
    row = report.kit.tables["page.md#loot"].rows[1]
    (cell,) = row.recipe.cells
    is_again = any(isinstance(effect, Again) for effect in row.effects)
    return cell.follow_ups, cell.offers, cell.passes_on, is_again, row.recipe.fillers


@pytest.mark.parametrize(("english", "other"), [(key, each) for key, others in CELLS.items() for each in others])
def test_a_cell_asks_for_the_same_rolls(tmp_path, english, other):
    assert asked_for(tmp_path, other) == asked_for(tmp_path, english)


def test_a_slot_and_dice_beside_an_order_keep_their_places(tmp_path):
    rows = ["1 | Würfle erneut. Du findest einen [Gems] und 2W6 Taler", "2 | Nichts"]
    row = report_on(tmp_path, "## Loot\n\n" + table("d2 | Loot", *rows) + GEMS).kit.tables["page.md#loot"].rows[0]
    assert row.recipe.cells[0].text.flat == "Würfle erneut. Du findest einen \ufffc und \ufffc Taler"


EFFECTS = {
    "stop": ["arrêtez", "Stopp", "alto"],
    'check "Nav" or stop': ["test « Nav » ou stop", "Probe „Nav“ oder Stopp", 'prueba "Nav" o alto'],
    "go to Sky": ["allez à la Sky", "gehe zum Sky", "ve al Sky"],
    "mark Murk": ["marquez Murk", "Murk markieren", "marca Murk"],
    "next try -1": ["prochain essai -1", "nächster Versuch -1", "próximo intento -1"],
    "lower Grade by 2": ["baissez le Grade de 2", "senke Grade um 2", "baja el Grade en 2"],
    "set Size to 3": ["fixez Size à 3", "setze Size auf 3", "fija Size en 3"],
    "advance Doom": ["avancez le Doom", "Doom vorrücken", "avanza Doom"],
    "add 1d6 to Food": ["ajoutez 1d6 à Food", "addiere 1d6 zu Food", "suma 1d6 a Food"],
    "shrink every Torch": ["réduisez chaque Torch", "verkleinere jede Torch", "encoge cada Torch"],
    "next Sky +1": ["la prochaine fois, Sky +1", "nächstes Mal Sky +1", "la próxima vez Sky +1"],
    'Sky 1-2 becomes "Fog"': ["Sky 1-2 devient « Fog »", "Sky 1-2 wird zu „Fog“", "Sky 1-2 se convierte en «Fog»"],
}


@pytest.mark.parametrize("english", EFFECTS)
def test_effects_have_the_same_parts(english):
    method, match = find_form(english)
    for other in EFFECTS[english]:
        found = find_form(other)
        assert (found[0], found[1].groupdict()) == (method, match.groupdict()), other


def test_the_effects_in_the_manual_are_read_as_their_english():
    manual = (ROOT / "docs" / "languages.md").read_text(encoding="utf-8")
    rows = manual.partition("| Effect |")[2].partition("\n\n")[0].splitlines()[2:]
    assert len(rows) > 10
    for row in rows:
        forms = [find_form(cell.strip(" `")) for cell in row.strip("|").split("|")]
        assert len({(method, *match.groups()) for method, match in forms}) == 1, row


KEYS = {
    "2-5": ["de 2 à 5", "von 2 bis 5", "del 2 al 5"],
    "9+": ["9 et plus", "à partir de 9", "plus de 8", "ab 9", "über 8", "9 o superior", "más de 8"],
    "5 or less": ["jusqu’à 5", "moins de 6", "bis 5", "unter 6", "hasta 5", "5 o inferior"],
    "1, 2": ["1 ou 2", "1 et 2", "1 oder 2", "1 o 2", "1 y 2"],
}


@pytest.mark.parametrize("english", KEYS)
def test_a_row_has_the_same_numbers(english):
    assert {other: parse_key(other) for other in KEYS[english]} == dict.fromkeys(KEYS[english], parse_key(english))


def test_a_name_is_found_with_or_without_its_article_and_steps_may_end_in_and(tmp_path):
    rows = table("d2 | x", "1 | a", "2 | b")
    text = "# Jour\n\nJets dans l'ordre : Météo, Épave et la Nuit\n\n"
    text += "".join(f"## {name}\n\n{rows}" for name in ("La météo", "L’épave", "Nuit"))
    (procedure,) = report_on(tmp_path, text).usable_kit(strict=True).procedures
    assert procedure.steps == ("page.md#la-météo", "page.md#lépave", "page.md#nuit")


KIT = """# Trip

**{order}** Sky, {then_word} Mood

| Entry | {chance} | {starts} |
|---|---|---|
| Walk | {on} | Sky |
| Camp | {one_in} | Mood |

## Sky

| d4 | Sky | {then} |
|---|---|---|
| 1 | Fog | stop |
| 2 | Sun | Mood +1 |
| 3 | Rain | |
| 4 | Snow | |

## Sky {by} season

| Season | {favours} | {exactly} |
|---|---|---|
| Winter | Snow | Fog {one_in} |

{held} Sun
{keep} {half}

## Mood

{each}

| d2 | Face | Voice |
|---|---|---|
| 1 | Grim | Low |
| 2 | Glad | Shrill |

## Torch

- {sizes} d6, d4, out
- {shrinks} 1-2

## Stranger

**{result}** [Sky] and 1d4
"""
WORDS = "order then_word chance starts on one_in then by favours exactly held keep half each sizes shrinks result"
KEYWORDS = {
    "en": "Rolls in order:|then|Chance|Starts at|5-6 on 1d6|1-in-6|Then|by|Favours|Exactly|Held at base odds:"
    "|Other rows keep:|half|Roll for each column.|Sizes:|Shrinks on:|Result:",
    "fr": "Jets dans l’ordre\u00a0:|puis|Chance|Commence à|5-6 sur 1d6|1 sur 6|Ensuite|par|Favorise|Exactement"
    "|Chances inchangées :|Les autres lignes gardent :|la moitié|Lancez pour chaque colonne.|Tailles :|Diminue sur :"
    "|Résultat :",
    "de": "Würfe der Reihe nach:|dann|Chance|Beginnt bei|5-6 auf 1W6|1 von 6|Dann|nach|Begünstigt|Genau"
    "|Unveränderte Chancen:|Andere Zeilen behalten:|die Hälfte|Würfle für jede Spalte.|Größen:|Schrumpft bei:"
    "|Ergebnis:",
    "es": "Tiradas en orden:|luego|Probabilidad|Empieza en|5-6 en 1d6|1 de 6|Luego|por|Favorece|Exactamente"
    "|Probabilidades sin cambios:|Las demás filas conservan:|la mitad|Tira para cada columna.|Tamaños:|Se reduce con:"
    "|Resultado:",
}


def kit_text(language):
    return KIT.format(**dict(zip(WORDS.split(), KEYWORDS[language].split("|"), strict=True)))


@pytest.mark.parametrize("language", ["fr", "de", "es"])
def test_keywords_give_the_same_rules(tmp_path, language):
    def rules(language):
        kit = report_on(tmp_path, kit_text(language)).usable_kit(strict=True)
        tables = {ref: (t.kind, [row.effects for row in t.rows]) for ref, t in kit.tables.items()}
        return kit.procedures, kit.regions, kit.usage_dice, tables

    procedures, regions, dice, tables = rules("en")
    assert (len(procedures[0].entries), len(regions), len(dice), tables["page.md#mood"][0]) == (2, 1, 1, "separate")
    assert rules(language) == (procedures, regions, dice, tables)


@pytest.mark.parametrize(
    ("sentence", "dice", "kind"),
    [
        ("Lancez 2d6 et gardez le plus haut.", "2d6kh1", "record"),
        ("Würfle 2W6 und behalte den niedrigsten Würfel.", "2d6kl1", "record"),
        ("Tira 2d6 y quédate con el más alto.", "2d6kh1", "record"),
        ("Lancez 1d6 et lisez la colonne correspondante.", "1d6", "choice"),
        ("Würfle 1W6, aber nicht für jede Spalte.", "1d6", "record"),
        ("<!-- roll: 1d6, cada columna -->", "1d6", "separate"),
    ],
)
def test_the_sentence_above_a_table_counts(tmp_path, sentence, dice, kind):
    text = f"## A\n\n{sentence}\n\n" + table("# | Kopf | Bein", "1-3 | Rot | Lang", "4-6 | Blau | Kurz")
    (found,) = report_on(tmp_path, text).kit.tables.values()
    assert (str(found.dice), found.kind) == (dice, kind)


@pytest.mark.parametrize(
    "text",
    [
        "Lancez un dé à six faces :\n\n- Sur un 1, il pleut.\n- Sur 2 à 6, il neige.",
        "Würfle 1W6:\n\n- Bei einer 1: Regen.\n- Bei 2 bis 6: Schnee.",
        "Tira 1d6:\n\n- Con un 1, llueve.\n- Si sale 2-6, nieva.",
    ],
)
def test_a_list_may_say_on_a_1(tmp_path, text):
    (found,) = report_on(tmp_path, f"## A\n\n{text}").usable_kit(strict=True).tables.values()
    assert (str(found.dice), found.ranges) == ("1d6", [(1, 1), (2, 6)])
