"""The real catalogues."""

import json
import re

import pytest

from shutthebox.text.catalogue import catalogue_for, languages
from shutthebox.text.message import number, tn
from shutthebox.text.names import called
from shutthebox.text.values import day, either, listed, percent
from tools.catalogue import PACKAGE, TEMPLATE, as_po, faults, files, read, sentences

FILES = {path.stem.replace("_", "-"): path for path in sorted(TEMPLATE.parent.glob("*.po"))}


def test_the_languages_that_are_promised():
    assert {"en", "de", "nl", "fr", "es"} <= set(languages())


def test_the_template_is_up_to_date():
    assert TEMPLATE.read_bytes() == as_po(sentences()), "run make catalogue"


def test_the_template_has_every_marked_sentence():
    """A mark that was passed over would otherwise stay English for good."""
    found = [each.id[0] if each.pluralizable else each.id for each in sentences()]
    for path in [*PACKAGE.rglob("*.py"), *PACKAGE.rglob("*.js")]:
        marks = re.findall(r"""\bt[nr]?\(\s*(["'`])([^"'\\]+)""", path.read_text("utf-8"))
        for _, start in marks:
            assert any(each.startswith(start) for each in found), (path, start)


@pytest.mark.parametrize("language", FILES)
def test_no_translation_is_missing_or_stale_or_has_a_wrong_placeholder(language):
    catalogue = read(FILES[language])
    assert not list(faults(catalogue))
    for path, data in files(FILES[language], catalogue).items():
        assert path.read_bytes() == data, "run make catalogue"


@pytest.mark.parametrize(
    ("old", "new", "fault"),
    [
        (rb'(msgid "Undo"\nmsgstr )".*"', rb'\1""', "missing: Undo"),
        (rb'msgid "Tap to hurry"', rb'msgid "Tap to hurry up"', "stale: Tap to hurry"),
        (rb'"{count} tiles"', rb'"{count} flaps"', "stale: {count} tile"),
        (
            rb'(msgid "Make {total}"\nmsgstr )".*"',
            rb'\1"{summe}"',
            "wrong placeholder: Make {total}",
        ),
        (rb'(msgid "Make {total}"\nmsgstr )".*"', rb'\1"Mach"', "wrong placeholder: Make {total}"),
        (rb'(msgid "Undo"\nmsgstr )".*"', rb'\1"}"', "wrong placeholder: Undo"),
    ],
)
def test_each_kind_of_fault_is_found(old, new, fault, tmp_path):
    (tmp_path / "de.po").write_bytes(re.sub(old, new, FILES["de"].read_bytes()))
    assert list(faults(read(tmp_path / "de.po"))) == [fault]


def test_a_copy_of_the_template_is_a_language_with_everything_still_to_do(tmp_path):
    (tmp_path / "pt_BR.po").write_bytes(TEMPLATE.read_bytes())
    assert len(list(faults(read(tmp_path / "pt_BR.po")))) == len(sentences())


@pytest.mark.parametrize(
    ("language", "expected"),
    [
        ("en", "12,345.7|9.8%|1, 2 and 9|7 or 8|25 December 2026"),
        ("de", "12.345,7|9,8\xa0%|1, 2 und 9|7 oder 8|25. Dezember 2026"),
        ("nl", "12.345,7|9,8%|1, 2 en 9|7 of 8|25 december 2026"),
        ("fr", "12\u202f345,7|9,8\xa0%|1, 2 et 9|7 ou 8|25 décembre 2026"),
        ("es", "12.345,7|9,8\xa0%|1, 2 y 9|7 u 8|25 de diciembre de 2026"),
    ],
)
def test_numbers_lists_and_dates_follow_the_language(language, expected):
    values = [number(12345.67, 1), percent(0.0976, 1), listed([1, 2, 9]), either([7, 8])]
    found = (each.words(catalogue_for(language)) for each in [*values, day("2026-12-25")])
    assert "|".join(found) == expected


def test_spanish_changes_its_conjunctions_by_the_next_sound_and_leaves_names_alone():
    lists = [
        listed(["Ana y Bo", "Inés"]),
        listed(["Ana", "Hielo"]),
        either([10, 11]),
        either([9, 1]),
    ]
    found = [each.words(catalogue_for("es")) for each in lists]
    assert found == ["Ana y Bo e Inés", "Ana y Hielo", "10 u 11", "9 o 1"]


def test_none_is_singular_in_french_alone():
    for language in FILES:
        none, one = (tn("point", "points", count=n).words(catalogue_for(language)) for n in (0, 1))
        assert (none == one) == (language == "fr")


def test_a_name_that_nobody_typed_is_translated(stars):
    assert called("Perfect bot 2").words(stars) == "★★★★★★★ ★★★ 2"
    assert [called(each) for each in ("Ada 2", "Perfect bottle")] == ["Ada 2", "Perfect bottle"]


def test_the_page_is_sent_only_its_own_sentences():
    sent = json.loads((PACKAGE / "web/catalogues/de.json").read_bytes())["translations"]
    assert "Undo" in sent
    assert "Hints are off at this table" not in sent


@pytest.mark.parametrize(
    ("language", "second_words"),
    [
        ("en", r"thr[eo]w|flip|standing|knock"),
        ("de", r"umklapp|umgeklappt|klappe .* um\b|\bwerfen|\bwirf\b|geworfen|Plättchen"),
        ("es", r"\blanz|fichas? (abiert|cerrad)"),
        ("fr", r"\bjet(te|er|é)|rabat|baiss|debout"),
        ("nl", r"omklap|omgeklapt|\bklap .* om\b(?! te)|\bwerp|\brol(len)?\b"),
    ],
)
def test_dice_and_tiles_have_one_word_for_each_thing_that_they_do(language, second_words):
    """Keys and classes, which a program's errors and a spreadsheet's headings name, are exempt."""
    catalogue = read(TEMPLATE.with_name(f"{'de' if language == 'en' else language}.po"))
    spoken = [each for each in catalogue if not re.match(r"An action is|\w+_|$", str(each.id))]
    texts = [re.sub(r"\{\w+\}", "", str(e.id if language == "en" else e.string)) for e in spoken]
    assert len(texts) > 1000
    assert [each for each in texts if re.search(second_words, each, re.IGNORECASE)] == []
