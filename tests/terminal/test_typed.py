import click
import pytest

from shutthebox import Left, Score
from shutthebox.engine.errors import IllegalAction
from shutthebox.engine.rules import Rules
from shutthebox.terminal import typed
from shutthebox.terminal.main import shutthebox
from shutthebox.terminal.values import Number


@pytest.mark.parametrize("text", ["3 4", "3,4", "4+3", "34", " 3 ,  4 ", "3 and 4", "\uff13\uff14"])
def test_tiles_are_taken_as_people_type_them(text):
    assert typed.readings(text, Rules()) == [(3, 4)]


def test_twelve_has_two_readings_only_in_a_box_that_holds_it():
    assert typed.readings("12", Rules()) == [(1, 2)]
    assert typed.likely("12", Rules(tiles=12)) == [(12,), (1, 2)]
    assert typed.likely("3 12", Rules(tiles=12)) == [(3, 12)]
    assert typed.likely("110", Rules(tiles=12)) == [(1, 10)]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "Type tiles"),
        ("x", "not understood"),
        ("10", "no tile 10"),
        ("33", "3 is repeated"),
        ("1-12", "no tile 10"),
        ("5-1", "goes up"),
        ("1-2-9", "not understood"),
        ("1-3,2", "2 is repeated"),
        ("[1, 2", "not understood"),
        ("3+4=8", "makes 7, not 8"),
    ],
)
def test_nonsense_gets_a_reason(text, cause):
    with pytest.raises(IllegalAction, match=cause):
        typed.readings(text, Rules())


@pytest.mark.parametrize(
    "text",
    ["1-5", "1..5", "1 \u2013 5", "1 TO 5", "1-3, 4-5", "5 1-4", "[1, 2, 3, 4, 5]", "(1-5) = 15"],
)
def test_ranges_lists_and_sums_are_tiles_too(text):
    assert typed.likely(text, Rules(tiles=12)) == [(1, 2, 3, 4, 5)]


def test_a_range_or_a_sum_settles_what_twelve_is():
    assert typed.likely("11-12", Rules(tiles=12)) == [(11, 12)]
    assert typed.likely("12=3", Rules(tiles=12)) == [(1, 2)]


def test_all_is_the_full_box_unless_fewer_are_left():
    assert typed.likely("All", Rules(tiles=6)) == [(1, 2, 3, 4, 5, 6)]
    assert typed.readings("all", Rules(), every=(2, 3)) == [(2, 3)]


@pytest.mark.parametrize("text", ["4+5=9", "4 + 5 = 9", "[4, 5]", "(4,5)", "45"])
def test_dice_are_taken_as_people_type_them(text):
    assert typed.dice(text) == (4, 5)


@pytest.mark.parametrize("text", ["10,000", "10 000", "10\u202f000", "10'000", "10_000", "10000"])
def test_thousands_may_be_set_apart(text):
    assert Number()(text) == 10_000


@pytest.mark.parametrize("text", ["1,2", "10,00", "0,500", "10.000", "1 000,000"])
def test_what_may_be_a_list_or_a_fraction_is_no_whole_number(text):
    with pytest.raises(click.BadParameter, match="whole number"):
        Number()(text)


def test_no_flag_is_strict_about_its_word_or_number():
    commands = shutthebox.commands.values()
    kinds = {type(flag.type) for command in commands for flag in command.params}
    assert not kinds & {click.Choice, click.IntRange, type(click.INT)}


@pytest.mark.parametrize(
    ("text", "rules", "meanings"),
    [
        ("15", {}, [15, (1, 5)]),
        ("=15", {}, [15]),
        ("Scored 15", {}, [15]),
        ("15 points", {}, [15]),
        ("1 5", {}, [(1, 5)]),
        ("20", {}, [20]),
        ("7", {}, [7]),
        ("2", {}, [(2,)]),
        ("159", {}, [(1, 5, 9)]),
        ("159", {"scoring": "digits"}, [(1, 5, 9)]),
        ("3", {"scoring": "count"}, [3, (3,)]),
        ("12", {"tiles": 12}, [12, (1, 2)]),
        ("15", {"start": "three-down"}, [15]),
    ],
)
def test_a_number_is_a_score_or_tiles_and_is_never_guessed(text, rules, meanings):
    wanted = [(Score if isinstance(each, int) else Left)(0, each) for each in meanings]
    assert typed.whole_turns(text, 0, Rules(**rules)) == wanted
