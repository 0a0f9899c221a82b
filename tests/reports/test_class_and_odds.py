import pytest
from hypothesis import given
from hypothesis import strategies as st

from shutthebox import IllegalAction, Rules, odds
from shutthebox.engine import box
from shutthebox.engine.rules import OPTIONS
from shutthebox.reports import class_results
from shutthebox.reports.odds import explore, trial
from shutthebox.reports.position_codes import code_for, position_of
from tests.games import NAMES
from tests.table.tables import after, report_of, rows_of, table_of
from tests.table.test_lesson import STUCK, lesson


def test_the_results_set_the_class_beside_the_exact_figures():
    shut = "1:4+5 1:9 1:4+4 1:8 1:3+4 1:7 1:5+6 1:5,6 1:4+6 1:1,2,3,4"
    table = lesson(f"{STUCK} {shut} 1:6+6 2!", "Ada", "=Bo", "Rude", "Idle")
    found = class_results.results(table)
    assert (found["throws"][0], found["throws"][5]) == ((2, 2, 8 / 36), (7, 1, 8 / 6))
    assert found["players"][0] == {"name": "class", "shut_chance": 0.5, "expected_score": 21.5}
    assert found["players"][2]["shut_chance"] == odds(strategy="thumb").shut_chance
    assert [sum(column) for column in zip(*dict(found["bands"]).values(), strict=True)] == (
        pytest.approx([1] * 5)
    )
    rows = rows_of(found["spreadsheet"])
    assert [(row["name"], row["round_1"], row["shuts"], row["threw_2"]) for row in rows] == [
        ({"name": "Ada"}, 43, 0, 2),
        ({"name": "=Bo"}, 0, 1, 0),
        ({"name": "Idle"}, None, 0, 0),
    ]
    assert "Ada" not in str(class_results.results(table, by_name=False))


def test_a_large_tables_review_takes_one_player_at_a_time_and_has_every_players_worst_mistakes():
    names = [*NAMES, "Ivy"]
    script = " ".join(f"{seat}:6+6 {seat}:1,2,4,5 {seat}:1+1" for seat in range(9))
    report = report_of(lesson(script, *names))
    assert report["one_at_a_time"]
    assert {each["seat"] for each in report["mistakes"]} == {*range(9)}
    assert not report_of(after(table_of("Ada", "Bo"), STUCK))["one_at_a_time"]


def test_odds_marks_each_throw_as_playable_or_stuck():
    two, one = explore({"open": "1,2"})["playable"]
    assert (two["fraction"], one["fraction"]) == ("1/12", "1/2")
    assert (two["grid"][0][:3], one["grid"]) == ([True, True, False], [[True] * 3 + [False] * 3])


@pytest.mark.parametrize(
    "query",
    [
        {},
        {"strategy": "random", "roll": "3,4"},
        {"open": "1,2", "roll": "1,2"},
        {"open": "9", "roll": "1,1"},
    ],
)
def test_turns_played_out_come_near_the_exact_odds(query):
    played = trial(query, query.get("strategy", "optimal"), 10_000)
    counts = map(sum, zip(*(batch["counts"] for batch in played["batches"]), strict=True))
    shares = [count / 10_000 for count in counts]
    assert sum(shares) == pytest.approx(1)
    # Eight standard errors, at their widest.
    assert shares == pytest.approx([chance for _, chance in played["bands"]], abs=0.04)


@given(st.data())
def test_a_positions_code_leads_back_to_it_and_a_slip_is_caught(data):
    def pick(values):
        return data.draw(st.sampled_from(list(values)))

    rules = Rules(**{name: pick(OPTIONS[name].values) for name in ("tiles", "start", "moves")})
    tiles = tuple(tile for tile in box.fresh_box(rules) if data.draw(st.booleans()))
    position = rules, tiles, pick([(), (3,), (2, 6)]), pick(["score", "shut"])
    code = code_for(*position)
    assert position_of(code) == position
    place = pick(range(len(code)))
    with pytest.raises(IllegalAction, match="not a code"):
        position_of(
            f"{code[:place]}{(int(code[place]) + pick(range(1, 10))) % 10}{code[place + 1 :]}"
        )
