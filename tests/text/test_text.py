import json
import pickle

import pytest

from shutthebox import Flip, IllegalAction
from shutthebox.engine import story
from shutthebox.text.catalogue import ENGLISH, catalogue_for
from shutthebox.text.message import number, t, tn
from shutthebox.text.subject import About, Cast
from shutthebox.text.values import either, listed, percent
from tests.games import played
from tools.catalogue import as_json, read

POLISH = r"""
msgid ""
msgstr ""
"Plural-Forms: nplurals=3; plural=(n==1 ? 0 : n%10>=2 && n%10<=4 && (n%100<10 "
"|| n%100>=20) ? 1 : 2);\n"

#: story.py
msgid "{count} tile"
msgid_plural "{count} tiles"
msgstr[0] "{count} płytka"
msgstr[1] "{count} płytki"
msgstr[2] "{count} płytek"

msgid "1,234.5"
msgstr "1 234,5"

msgid "{others} and {last}"
msgstr ""
"{others} \"i\" "
"{last}"

#, fuzzy
msgid "Roll"
msgstr "Bułka"

msgid "Undo"
msgstr ""

#~ msgid "Hint"
#~ msgstr "Stara"
"""


@pytest.fixture
def sentences(tmp_path):
    """As an editor on Windows saves them."""
    (tmp_path / "pl.po").write_text(POLISH.lstrip(), "utf-8-sig", newline="\r\n")
    return read(tmp_path / "pl.po")


def test_a_sentence_takes_the_readers_plural_forms_numbers_and_lists(sentences, another_language):
    polish = another_language(sentences, "pl")
    boxes = [tn("{count} tile", "{count} tiles", count=n) for n in (1, 3, 5, 1022)]
    assert list(map(str, boxes)) == [
        "1 tile",
        "3 tiles",
        "5 tiles",
        "1,022 tiles",
    ]
    assert [each.words(polish) for each in boxes] == [
        "1 płytka",
        "3 płytki",
        "5 płytek",
        "1 022 płytki",
    ]
    assert listed([1, number(2.5, 1), 9]).words(polish) == '1, 2,5 "i" 9'
    assert json.loads(as_json(sentences))["plural_forms"][100:106] == [2, 2, 1, 1, 1, 2]


def test_what_is_missing_unsure_or_obsolete_stays_english(sentences, another_language):
    polish = another_language(sentences, "pl")
    assert [t(each).words(polish) for each in ("Roll", "Undo", "Hint")] == ["Roll", "Undo", "Hint"]
    assert tn("{count} round", "{count} rounds", count=5).words(polish) == "5 rounds"


@pytest.mark.parametrize("asked", ["en", "xx", "", "../catalogues/de", "messages", "de\n"])
def test_any_language_but_those_written_is_english(asked):
    assert catalogue_for(asked) == ENGLISH


def test_values_are_never_read_as_templates():
    assert str(t("{name} won.", name=either(["{0}", "{name.x}"]))) == "{0} or {name.x} won."


@pytest.mark.parametrize(
    ("chance", "words"), [(0, "0%"), (0.5, "50%"), (0.0004, "0.04%"), (0.999, "99.9%")]
)
def test_a_chance_never_looks_certain_unless_it_is(chance, words):
    assert str(percent(chance)) == words


def test_you_is_whoever_gave_no_name_and_not_whoever_is_called_that():
    wins = About(t("You win."), t("{name} wins."), t("{names} win."))
    assert str(Cast(["You", "Bo"]).say(wins, [0])) == "You wins."
    assert str(Cast(["Ada", "Bo"], you=0).say(wins, [0])) == "You win."
    assert str(Cast(["Ada", "Bo"], you=0).say(wins, [0, 1])) == "You and Bo win."


def test_an_error_is_english_to_a_program_and_can_be_put_into_other_words(stars):
    with pytest.raises(IllegalAction) as caught:
        played("0:3+4").play(Flip(0, (3, 5)))
    error = caught.value
    assert str(error) == error.args[0] == "3 and 5 make 8, but you rolled 7"
    assert error.text.words(stars) == "3 ★★★ 5 ★★★★ 8, ★★★ ★★★ ★★★★★★ 7"
    assert pickle.loads(pickle.dumps(error)).args == error.args


def test_one_piece_of_news_is_put_into_words_for_each_reader(stars):
    ending = story.ending(played("0=1 1=2"))
    assert ending.words(stars) == "Ada ★★★ ★★★★ ★★★ ★★★★★★ ★★★★★, 1."
    assert str(ending) == "Ada won with the lowest score, 1."


@pytest.mark.parametrize(
    ("language", "sample", "written"),
    [("es", "1,234.5", "12,345.7"), ("en", "1 234,5", "12 345,7"), ("de", "{x}", "12.345,7")],
)
def test_numbers_take_the_marks_of_the_readers_region_if_they_are_given(language, sample, written):
    assert number(12345.67, 1).words(catalogue_for(language, sample)) == written
