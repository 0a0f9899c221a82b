"""Practice, the "Play well" card, and the rule that a player breaks most."""

import re

import pytest

from shutthebox import Rules, advise, odds, review
from shutthebox.reports import practice
from shutthebox.reports.history.count import count
from shutthebox.reports.history.overview import overview
from shutthebox.reports.play_well import card_for, prepare
from tests.reports.test_alone import FORTY_THREE, SLIP, TWO, alone
from tests.reports.test_history import past
from tests.table.tables import OTHER, PHONE, after, table_of, two_phones

WRONG_DICE = "0:4+5 0:9 0:4+4 0:8 0:3+4 0:7 0:5+6 0:5,6 0:2+2 0:4 0:6+6"
FLAWLESS = "0:4+5 0:9 0:4+4 0:8 0:1+1 0:2 0:1+1"


def own_slips(games, device):
    return [slip for topic in practice.topics(games, device) for slip in topic["mistakes"]]


def test_practice_begins_with_your_own_mistakes_under_their_own_rules():
    rivals = after(table_of("Ada", "Bo"), "0=5,7 " + SLIP.replace("0:", "1:"))
    games = past(alone(SLIP), alone(SLIP), rivals)
    assert [(each["id"], each["action"]) for each in own_slips(games, PHONE)] == [("2", 2)]
    puzzle = practice.from_game(rivals.record, 3)
    assert (str(puzzle["situation"]), str(puzzle["label"])) == (
        "Classic · 12 to beat",
        "Chance to win",
    )


def test_an_equally_good_answer_is_right():
    lost_anyway = after(table_of("Ada", "Bo", shut="scores-zero", one_die="never", rounds=2), "0=")
    record = after(lost_anyway, "1=5,6,7,8,9 0= 1:4+5 1:9").record
    assert all(each["right"] for each in practice.from_game(record, 5)["choices"])


def test_practice_judges_a_flip_by_the_aim_that_held_before_anyone_left():
    table = after(table_of("Ada", "Bo", "Cy"), "0:3+1 0:4 0:4+6 0:1,9 2! 0:1+1 0:2 0:1+1 1=9")
    assert own_slips(past(table), PHONE) == []
    assert practice.from_game(table.record, 4)["choices"][0]["flip"] == (1, 9)


def test_practice_sets_only_the_mistakes_of_the_devices_own_player():
    by_bo = "0=5,7 " + SLIP.replace("0:", "1:")
    shared, apart = after(table_of("Ada", "Bo"), by_bo), after(two_phones(), by_bo)

    def whose(device, *tables):
        return [each["id"] for each in own_slips(past(*tables), device)]

    assert (whose(PHONE, shared), whose(PHONE, apart), whose(OTHER, apart)) == ([], [], ["1"])
    assert whose(PHONE, shared, after(table_of("bo"), FORTY_THREE)) == ["1"]
    assert whose(PHONE, after(table_of(None), SLIP), alone(FORTY_THREE)) == ["1"]


def test_a_mistake_is_filed_under_its_rule_even_if_it_was_in_the_number_of_dice():
    table = alone(WRONG_DICE)
    filed = {e["rule"]: e["mistakes"] for e in practice.topics(past(table, alone(SLIP)), PHONE)}
    assert [rule for rule, slips in filed.items() if slips] == ["fewest", "dice"]
    puzzle = practice.from_game(table.record, filed["dice"][0]["action"])
    answers = [(each["dice"], each["right"]) for each in puzzle["choices"]]
    assert (puzzle["dice"], answers) == ((), [(1, True), (2, False)])


def test_every_standard_position_has_one_right_answer_which_its_own_rule_gives():
    for topic in practice.topics([], PHONE):
        assert len(set(topic["stock"])) >= 20
        for puzzle in map(practice.from_stock, topic["stock"]):
            advice = advise(open=puzzle["open"], roll=puzzle["dice"] or None)
            assert advice.rule == topic["rule"]
            assert advice.words.endswith(str(puzzle["choices"][0]["reason"]))
            assert sum(each["right"] for each in puzzle["choices"]) == 1


@pytest.mark.parametrize(
    ("rules", "keys"),
    [
        ({}, "fewest middle highest dice"),
        ({"tiles": 7, "operations": "add-subtract"}, "fewest middle highest dice"),
        ({"one_die": "never", "moves": "faces", "scoring": "count"}, "fewest"),
    ],
    ids=str,
)
def test_the_card_is_measured_under_the_house_rules(rules, keys):
    rules = Rules(**rules)
    card = card_for(rules)
    assert [each["key"] for each in card["rules"]] == keys.split()
    thumb, guessing, perfect = map(float, re.findall(r"\d+\.\d", str(card["summary"])))
    exact = [odds(rules, strategy=each).expected_score for each in ("thumb", "optimal")]
    assert [thumb, perfect] == [round(each, 1) for each in exact]
    saved = 0
    for each in card["rules"]:
        advice = advise(open=each["open"], roll=each["dice"] or None, rules=rules)
        assert (advice.rule, advice.choices[0].flip or ()) == (each["key"], each["best"])
        points = sum(map(float, re.findall(r"\d+\.\d+", words := str(each["worth"]))))
        saved += -points if "costs" in words else points
    assert saved == pytest.approx(guessing - thumb, abs=0.15)


def test_the_card_says_so_where_a_game_has_no_scores():
    assert str(card_for(Rules(mode="race"))["summary"]).endswith("as in the classic game.")


def weakness(*scripts):
    found = overview(past(*map(alone, scripts)), PHONE)["weakness"]
    return found and {key: str(value) for key, value in found.items()}


def test_history_names_the_rule_that_is_broken_most_and_what_that_costs():
    [mistake] = review(alone(SLIP).record).mistakes
    assert weakness(SLIP, WRONG_DICE, SLIP, FLAWLESS) == {
        "rule": "fewest",
        "name": "Use the fewest tiles",
        "cost": f"That costs you {mistake.cost / 2:.1f} points a game.",
        "trend": "You break it in 17% of your choices, with no clear change yet.",
    }
    assert weakness(FLAWLESS) is None


def test_a_trend_is_claimed_only_where_it_is_clear():
    assert "no clear change" in weakness(SLIP, FLAWLESS)["trend"]
    bad, good = [SLIP] * 15, [FLAWLESS] * 15
    better = "You are improving: it is down from 100% of your choices to 0%."
    assert weakness(*bad, *good)["trend"] == better
    assert weakness(*good, *bad)["trend"].startswith("It is getting worse")
    assert "no clear change" in weakness(*[SLIP, FLAWLESS] * 15)["trend"]


def test_a_game_that_an_earlier_coach_judged_is_gone_through_again():
    [game] = past(alone(TWO))
    earlier = count([game.entry._replace(judged=game.entry.judged[:4])])
    assert overview([game], PHONE)["unjudged"] == []
    assert overview(earlier, PHONE)["unjudged"] == [game.entry.id]


def test_a_cards_work_can_be_done_in_steps_and_its_examples_need_no_products():
    rules = Rules(tiles=7, operations="add-subtract-multiply")
    assert [prepare(rules, step) for step in range(5)] == [0.2, 0.4, 0.6, 0.8, 1]
    flips = [each for each in card_for(rules)["rules"] if each["dice"]]
    assert [sum(each["best"]) for each in flips] == [sum(each["dice"]) for each in flips] != []
