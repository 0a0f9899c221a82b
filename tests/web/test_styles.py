"""The styles keep to their scales, and none is left over."""

import re

import pytest

from shutthebox.server.page import WEB

SHEETS = {path.relative_to(WEB).as_posix(): path.read_text("utf-8") for path in WEB.rglob("*.css")}
STRAYS = {
    "colour": r"#[0-9a-f]{3,8}\b|\b(?:rgb|hsl)a?\(",
    "size of type": r"font(?:-size)?:(?![^;]*(?:var\(--text|inherit| 0;))[^;]*",
    "corner": r"border-radius:[^;]*[1-9][^;]*",
    "picture": r"url\(",
}


@pytest.mark.parametrize("kind", STRAYS)
def test_only_the_scales_spell_out_a_value(kind):
    assert re.search(STRAYS[kind], "a { color: #fff; font: 9px x; border-radius: 2px; b: url(c) }")
    found = {name: re.findall(STRAYS[kind], text) for name, text in SHEETS.items()}
    assert {name for name in found if found[name]} <= {"css/scales.css"}, found


def test_every_sheet_is_sent_and_every_class_and_name_in_one_is_used():
    html, styles = (WEB / "index.html").read_text("utf-8"), "".join(SHEETS.values())
    assert {name for name in SHEETS if name not in html} == {"js/transport/device/device.css"}
    scripts = "".join(path.read_text("utf-8") for path in WEB.rglob("*.js"))
    # A class such as `colour-3` is put together from its parts.
    words = {*re.findall(r"[\w-]+", scripts), *re.findall(r"\w+", scripts)}
    selectors = re.findall(r"[^{};]+{", re.sub(r"/\*.*?\*/", "", styles, flags=re.S))
    classes = set(re.findall(r"\.([a-z][\w-]*)", " ".join(selectors)))
    made = re.compile(r"(colour|series)-\d|at-\w+|\w+-ticks")
    assert {each for each in classes - words if not made.fullmatch(each)} == set()
    named, used = (set(re.findall(each, styles)) for each in (r"(--[\w-]+):", r"var\((--[\w-]+)"))
    assert (named - used, used - named - words) == (set(), set())
