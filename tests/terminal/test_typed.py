import pytest

from shutthebox.engine.errors import IllegalAction
from shutthebox.engine.rules import Rules
from shutthebox.terminal import typed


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
    [("", "Type tiles"), ("x", "not understood"), ("10", "no tile 10"), ("33", "3 is repeated")],
)
def test_nonsense_gets_a_reason(text, cause):
    with pytest.raises(IllegalAction, match=cause):
        typed.readings(text, Rules())
