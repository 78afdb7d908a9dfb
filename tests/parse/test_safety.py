"""A stranger's kit: nothing runs, and nothing is fetched or read from outside."""

import base64
import io

import pytest
from PIL import Image

from generator.parse.css import clean_css
from generator.parse.svg import clean_svg
from tests.parse.reading import faults, printed, report_on
from tests.support import write_files


def picture(kind="PNG"):
    data = io.BytesIO()
    Image.linear_gradient("L").save(data, kind)
    return data.getvalue()


def embedded(data):
    return "data:image/png;base64," + base64.b64encode(data).decode()


@pytest.mark.parametrize(
    ("markdown", "html"),
    [
        ("a <script>alert(1)</script> b", "a b"),
        ("a <script src=x> b", "a &lt;script src=x&gt; b"),
        ('<b onclick="x()" style="color:red">a</b>', "<b>a</b>"),
        ('<a href="javascript:x()">a</a>', "a"),
        ('<a href=" JaVa&#9;Script:x()">a</a>', "a"),
        ('<a href="data:text/html,x">a</a>', "a"),
        ("[a](kit:other.md?#)", "a"),
        ('<img src="file:///secret.png" alt="a">', "a"),
        ('<img alt="<a href=x>" src="vbscript:x">', "&lt;a href=x&gt;"),
        ("![a](https://example.com/a.png)", '<a href="https://example.com/a.png">a</a>'),
        ("[![a](https://example.com/a.png)](https://example.com)", '<a href="https://example.com">a</a>'),
        ("<svg onload=x()>", "&lt;svg onload=x()&gt;"),
        ("a<iframe src=x></iframe>", "a"),
        ("`<i>`", "<code>&lt;i&gt;</code>"),
    ],
)
def test_markup_is_made_safe(tmp_path, markdown, html):
    assert printed(report_on(tmp_path, markdown).kit) == f"<p>{html}</p>"


def test_a_whole_embedded_image_is_kept(tmp_path):
    report = report_on(tmp_path, f"![map]({embedded(picture())})")
    assert (printed(report.kit), report.problems) == (f'<p><img src="{embedded(picture())}" alt="map"></p>', ())


@pytest.mark.parametrize("address", [embedded(picture()[:100]), embedded(b"text"), "data:image/png;base64,A"])
def test_a_damaged_embedded_image_leaves_its_description(tmp_path, address):
    report = report_on(tmp_path, f"Text\n\n![map]({address})")
    assert (printed(report.kit), faults(report)) == ("<p>Text</p> <p>map</p>", [("page.md", 3, "bad-file")])


@pytest.mark.parametrize(
    ("name", "data"), [("a.jpg", picture("JPEG")[:600]), ("a.png", b"text"), ("a.svg", b"<svg"), ("a.pdf", b"<html>")]
)
def test_a_damaged_file_is_left_out(tmp_path, name, data):
    report = report_on(tmp_path, {"page.md": f"[a]({name}) ![](good.png)", name: data, "good.png": picture()})
    assert (list(report.kit.assets), faults(report)) == (["good.png"], [("page.md", 1, "bad-file")])


def test_nothing_outside_the_folder_is_read(tmp_path):
    outside = write_files(tmp_path / "outside", {"secret.md": "Secret", "secret.png": picture()})
    folder = tmp_path / "kit"
    folder.mkdir()
    for name, target in (("a.md", "secret.md"), ("b.png", "secret.png"), ("c", ".")):
        (folder / name).symlink_to(outside / target)
    ways = ["../outside/secret.png", "%2e%2e/outside/secret.png", outside / "secret.png", "b.png", "c/secret.png"]
    files = {"page.md": " ".join(f"![]({way})" for way in ways), "kit.toml": 'art = "../outside/secret.png"'}
    report = report_on(folder, files)
    assert (report.kit.assets, [page.file for page in report.kit.pages]) == ({}, ["page.md"])
    assert [file for file, _, code in faults(report) if code == "outside"] == ["a.md", "b.png", "c"]
    assert ("kit.toml", 1, "missing-file") in faults(report)


def svg(inside):
    return f'<svg xmlns="http://www.w3.org/2000/svg">{inside}</svg>'.encode()


@pytest.mark.parametrize(
    ("inside", "kept"),
    [
        ('<script>x()</script><path d="M0 0" onload="x()"/>', '<path d="M0 0" />'),
        ('<a href="javascript:x()"><rect/></a>', "<g><rect /></g>"),
        ("<foreignObject><p>a</p></foreignObject><set/><g/>", "<g />"),
        ('<image HREF="https://example.com/a.png" src="a.png"/>', "<image />"),
        (f'<image href="{embedded(b"text")}"/>', "<image />"),
        ('<rect fill="url(#a)" stroke="url(a.svg)"/>', '<rect fill="url(#a)" stroke="" />'),
        ('<style>@import "a.css";g{fill:red}</style>', "<style>g{fill:red}</style>"),
        ("<title>a<image/></title>", "<title>a</title>"),
    ],
)
def test_svg_is_cut_down_to_drawing(inside, kept):
    assert clean_svg(svg(inside)) == svg(kept)


@pytest.mark.parametrize(
    ("inside", "reason"),
    [
        ('<g id="a"><use href="#a"/></g>', "inside itself"),
        ('<pattern id="a"><rect fill="url(#a)"/></pattern>', "inside itself"),
        ("".join(f'<g id="a{n}"><use href="#a{n + 1}"/><use href="#a{n + 1}"/></g>' for n in range(25)), "shapes"),
        ("<g>" * 100 + "</g>" * 100, "nested"),
    ],
    ids=["use", "pattern", "doubling", "deep"],
)
def test_svg_that_would_never_finish_drawing_is_refused(inside, reason):
    with pytest.raises(ValueError, match=reason):
        clean_svg(svg(inside))


@pytest.mark.parametrize(
    ("css", "kept"),
    [
        ("@import url(a.css);p{color:red}", "p{color:red}"),
        ('@\\69mport "a.css";p{}', "p{}"),
        ('p{background:U\\52L("a.png")}', "p{background:}"),
        ('@media print{p{background:image-set("a.png" 1x)}}', "@media print{p{background:}}"),
        ('p::after{content:"</style>"}', 'p::after{content:"\\3c /style>"}'),
    ],
)
def test_css_fetches_nothing(css, kept):
    assert clean_css(css) == kept
