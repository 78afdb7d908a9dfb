import pikepdf
import pypdfium2
import pytest

from generator.model.problems import SourceError, UnknownName
from generator.resources import BUNDLED_KIT
from tests import pdfs
from tests.support import FACTS, edited_kit

PARTY = {
    "Ada": "d10",
    "Brin <b>": "d6",
    "Cö": "",
    "D": "d8",
    "E": "d12",
    "F": "d6",
    "Gwendolyn Featherstonehaugh": "d8",
}


@pytest.fixture(scope="module")
def sheets_pdf(tmp_path_factory):
    return pdfs.built(BUNDLED_KIT, tmp_path_factory.mktemp("sheets"), "sheets") / "rations.pdf"


def fields(path):
    with pikepdf.open(path) as pdf:
        return [
            (number, str(field.T), [float(edge) for edge in field.Rect])
            for number, page in enumerate(pdf.pages)
            for field in page.Annots
            if field.Subtype == "/Widget"
        ]


@pytest.mark.parametrize(
    ("paper", "orientation"),
    [("letter", "portrait"), ("a4", "portrait"), ("a4", "landscape"), ("a5", "portrait"), ("a5", "landscape")],
)
def test_sheets_fit_any_paper(tmp_path, paper, orientation):
    path = pdfs.built(BUNDLED_KIT, tmp_path, "sheets", paper=paper, orientation=orientation) / "rations.pdf"
    pages = pdfs.assert_sound(path)
    assert len(pages) == 3
    assert pages[0].text.count("originaldie") == (1 if paper == "a5" else 2)
    means = "".join(str(FACTS["rations"]["lasts"][f"d{size}"]["mean_days"]) for size in FACTS["rations"]["chain"])
    assert not pdfs.missing(pages, [f"On average {means}", "Half are gone by 17 11 6 2", "Hex Method Tries DC"])
    assert not any("dreamer" in page.text for page in pages)

    boxes = fields(path)
    assert len({name for _, name, _ in boxes}) == len(boxes) > 250
    for number, name, (left, bottom, right, top) in boxes:
        page = pages[number]
        assert 0 < left < right < page.width and 0 < bottom < top < page.height
        assert not page.inside(left, page.height - top, right - left, top - bottom).chars, name
    track = sorted(rect[1] for _, name, rect in boxes if name.startswith("rations-now-"))
    assert len(track) == 5 and track[1] - track[0] >= 15 * 72 / 25.4


def test_blank_fields_draw_nothing(sheets_pdf):
    with pypdfium2.PdfDocument(sheets_pdf) as document:
        with_fields, without = (document[0].render(draw_annots=drawn).to_pil().tobytes() for drawn in (True, False))
    assert with_fields == without


def test_each_player_gets_a_sheet(tmp_path):
    path = pdfs.built(BUNDLED_KIT, tmp_path, "sheets", party=PARTY) / "rations.pdf"
    pages = pdfs.assert_sound(path)
    halves = [page.inside(0, top, 612, 396) for page in pages[:4] for top in (0, 396)]
    for half, (name, die) in zip(halves, PARTY.items(), strict=False):
        assert not pdfs.missing([half], [name])
        assert ("×" + die in half.text) if die else ("×" not in half.text)
    assert len(pages) == 7  # Seven players need two party sheets.
    assert not pdfs.missing(pages[4:6], PARTY)
    assert len({name for _, name, _ in fields(path)}) == len(fields(path))


def test_a_die_that_is_not_on_the_track_is_refused(tmp_path):
    with pytest.raises(UnknownName, match="d7"):
        pdfs.built(BUNDLED_KIT, tmp_path, "sheets", party={"Ada": "d7"})


def test_a_sheet_that_cannot_fit_is_named(tmp_path):
    source = edited_kit(tmp_path / "kit", ("kit.toml", 'title = "Taken", count = 14', 'title = "Taken", count = 90'))
    with pytest.raises(SourceError) as error:
        pdfs.built(source, tmp_path / "out", "sheets")
    assert [(problem.file, problem.source) for problem in error.value.problems] == [
        ("kit.toml", 'title = "The larder"')
    ]


def test_log_headings_stay_whole_on_small_paper(tmp_path):
    party = pdfs.read(pdfs.built(BUNDLED_KIT, tmp_path, "sheets", paper="a5") / "rations.pdf")[1]
    assert "dayhexmethodtriesdc" in party.by_line().text


@pytest.mark.parametrize("name", ["Łukasz", "Иван"])
def test_a_field_keeps_a_name_in_any_european_alphabet(sheets_pdf, tmp_path, name):
    with pikepdf.open(sheets_pdf) as pdf:
        next(field for field in pdf.Root.AcroForm.Fields if field.FT == "/Tx").V = name
        known = pdf.Root.AcroForm.DR.Font.Text.ToUnicode.read_bytes().decode()
        assert all(f"> <{ord(letter):04X}>" in known for letter in name)
        pdf.Root.AcroForm.NeedAppearances = True
        pdf.save(tmp_path / "filled.pdf")
    with pypdfium2.PdfDocument(tmp_path / "filled.pdf") as document:
        document.init_forms()
        page = document[0]
        page.render(scale=0.1)  # The viewer sets the name as it draws the page.
        pypdfium2.raw.FPDFPage_Flatten(page.raw, pypdfium2.raw.FLAT_PRINT)
        document.save(tmp_path / "printed.pdf")
    assert not pdfs.missing(pdfs.read(tmp_path / "printed.pdf"), [name])


def test_every_field_is_tagged(sheets_pdf):
    assert pdfs.assert_accessible(sheets_pdf).count(("Form", "")) == len(fields(sheets_pdf))
