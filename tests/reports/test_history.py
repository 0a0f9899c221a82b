import json
from dataclasses import astuple, replace

import pytest

from shutthebox import Left, Record, Rules, preset, review
from shutthebox.engine.rulebook import title
from shutthebox.reports.history.careers import careers, rivals
from shutthebox.reports.history.count import count
from shutthebox.reports.history.entry import Entry, entry_of
from shutthebox.reports.history.judged import judge
from shutthebox.reports.history.league import league
from shutthebox.reports.history.overview import overview
from shutthebox.reports.history.spreadsheet import spreadsheet
from shutthebox.table.commands import handover, next_game, playing
from shutthebox.table.formats import saved_game
from shutthebox.table.table import Stamp
from tests.table.tables import (
    PHONE,
    after,
    rows_of,
    table_of,
)

MISTAKE = "0:1+2 0:1,2 0:1+1"
SHUT = "0:6+5 0:5,6 0:6+4 0:1,2,3,4"


def entry(table, number=1):
    """As a store would give it back, once the coach has been through it."""
    judged = judge(table, review(table.record))
    table = replace(table, stamp=Stamp(holders=tuple(each.device for each in table.players)))
    found = entry_of(table)._replace(id=str(number), played=86_400 * number, judged=judged)
    return Entry(*json.loads(json.dumps(found)))


def past(*tables):
    return count(entry(table, number) for number, table in enumerate(tables, 1))


def career(*tables, name="Ada"):
    return next(each for each in careers(past(*tables)) if each["name"] == name)


def rows(*tables):
    return rows_of(spreadsheet(past(*tables)))


def won_by(*names):
    script = " ".join(f"{seat}={seat + 1}" for seat in range(len(names)))
    return after(table_of(*names), script)


def lent(table, script="", seat=0):
    played = after(handover.hand_over(table, PHONE, seat, "bot"), script)
    return handover.hand_over(played, PHONE, seat, "me")


def test_a_seat_handed_to_a_bot_and_taken_straight_back_loses_nothing():
    plain, handed = after(table_of("Ada"), MISTAKE), after(lent(table_of("Ada")), MISTAKE)
    assert careers(past(handed))[0] == careers(past(plain))[0]
    assert career(handed)["rules"][0]["trends"][0]["average"] > 0


def test_a_win_that_a_stand_in_earned_is_not_the_absent_players():
    table = table_of("Ada", "Bo", tiles=6, stake=2)
    own, by_bot = after(table, SHUT), lent(table, SHUT)
    ada = career(own, by_bot, own)
    assert [ada[key] for key in ("games", "wins", "shuts", "streak", "chips")] == [2, 2, 2, 2, 12]
    assert rivals(past(by_bot), "Bo") == []
    row = rows(by_bot)[0]
    assert (row["won"], row["stand_in"]) == (0, 1)


def test_a_stand_in_that_finishes_the_game_has_the_result_and_the_turn():
    begun = after(table_of("Ada", "Bo", tiles=6), SHUT.rpartition(" ")[0])
    ada = career(lent(begun, "0:1,2,3,4"))
    assert (ada["wins"], ada["shuts"], ada["rules"][0]["best"]) == (0, 0, None)


def test_a_player_who_misses_one_turn_of_a_match_keeps_the_result_and_the_other_turns():
    table = after(table_of("Ada", "Bo", rounds=3), f"{MISTAKE} 1=7,8,9,6,5,4")
    ada = career(after(lent(table, "0=1"), "1=9 0=2 1=9"))
    assert (ada["wins"], ada["rules"][0]["best"], ada["rules"][0]["average"]) == (1, 2, 22)


def test_history_stores_no_sentence_and_groups_by_the_rules_themselves(stars):
    tables = [after(table_of("Ada", "Bo", stake=stake), "0=1 1=2") for stake in (0, 5)]
    assert " " not in json.dumps(entry(tables[1]), separators=",:")
    seen = overview(past(*tables), PHONE)
    assert [str(game["title"]) for game in seen["games"]] == ["Pub stakes", "Classic"]
    assert seen["games"][0]["ending"].words(stars).startswith("Ada ★★★ ")
    assert [(str(each["title"]), each["games"]) for each in career(*tables)["rules"]] == [
        ("Classic", 2)
    ]


@pytest.mark.parametrize(
    ("rules", "words"),
    [
        (Rules(first="listed"), "Classic"),
        (preset("elimination"), "Elimination"),
        (Rules(mode="elimination"), "Elimination · a shut box wins"),
        (preset("elimination", limit=100), "Elimination · to 100"),
        (preset("tournament", limit=50), "Tournament · to 50"),
        (preset("best-of", rounds=3, start="odds"), "Best-of · odds only · 3 rounds"),
        (preset("race", order="together"), "Race · all at once"),
        (preset("lesson", operations="add-subtract"), "Lesson · add or subtract"),
        (preset("match", rounds=3), "Match · 3 rounds"),
        (preset("match", rounds=1), "Classic · a shut box scores 0"),
        (Rules(rounds=3), "Classic · 3 rounds"),
        (replace(preset("lesson"), first="roll-off"), "Lesson"),
        (preset("four-sided", tiles=11, stake=1), "Four-sided · 11 tiles · for 1 chip"),
        (preset("long", doubles="off"), "Long game · doubles earn nothing"),
    ],
)
def test_a_title_reads_as_a_player_would_say_it(rules, words):
    assert str(title(rules)) == words


def test_spellings_of_a_name_are_one_person_under_the_latest():
    games = past(won_by("ada", "Zoe\u0308"), won_by("ZOË", "ADA"), won_by("Ada", "Zoë"))
    assert [(each["name"], each["games"], each["wins"]) for each in careers(games)] == [
        ("Ada", 3, 2),
        ("Zoë", 3, 1),
    ]
    assert rivals(games, "Ada") == [{"name": "Zoë", "won": 2, "lost": 1, "level": 0}]


def test_spellings_that_sat_at_one_table_stay_two_people():
    games = past(
        after(
            saved_game.from_record(Record.new(["Zoë", "zoë"], Rules(first="listed")), PHONE),
            "0=1 1=2",
        ),
        won_by("zoe\u0308", "Bo"),
    )
    assert sorted(each["games"] for each in careers(games)) == [1, 1, 2]


def test_the_overview_does_not_grow_with_every_pair_of_names():
    def size(players):
        table = table_of(*(f"P{n:02}" for n in range(players)))
        for seat in range(players):
            table = playing.play(table, Left(seat, (1,)))
        return len(json.dumps(careers(past(table)), default=str))

    assert size(40) < 4.1 * size(10)


def test_the_export_has_no_total_without_a_turn_and_one_unit_to_a_column():
    alone, with_bo = (after(table_of(*names), MISTAKE) for names in (["Ada"], ["Ada", "Bo"]))
    lone, ada, bo = rows(alone, after(with_bo, "1="))
    assert (lone["finished"], lone["cost"] > 0, lone["chance_cost"]) == (
        {"time": 86_400},
        True,
        None,
    )
    assert (ada["cost"], 0 < ada["chance_cost"] < 1, bo["total"]) == (None, True, 0)
    assert [row["total"] for row in rows(after(table_of("Ada", "Bo"), "0="))] == [0, None]
    left = after(table_of("Ada", "Bo", "Cy"), "0:3+4 0:1,2,4 2! 0:4+4 0:3,5 0:1+1 1=9")
    assert all(rows(left)[0][column] > 0 for column in ("cost", "chance_cost"))


def kept(script, *names, **rules):
    return after(table_of(*names, dice_kind="score-only", **rules), script)


def test_the_league_ranks_people_and_keeps_averages_to_one_set_of_rules():
    games = past(
        kept("0=9 1=1", "Ada", "Bo", stake=2),
        kept("0=1", "Ada"),
        kept("0=1 1=2", "Ada", "random"),
        kept("0=1,2 1=5 2=9", "ada", "Bo", "random", stake=1),
        kept("0=1,2 1=5,6", "Ada", "Cy", scoring="digits"),
    )
    found = league(games)
    assert (found.games, found.rules) == (3, (Rules(), Rules(scoring="digits")))
    assert list(map(astuple, found.lines)) == [
        (1, "Ada", 3, 2, 0, 0, (6, 12)),
        (2, "Bo", 2, 1, 0, 1, (3, None)),
        (3, "Cy", 1, 0, 0, 0, (None, 56)),
    ]


def test_a_game_ended_early_keeps_its_turns_and_is_neither_won_nor_lost():
    won = kept("0=1 1=2", "Ada", "Bo")
    ended = handover.end(kept("0=9", "Ada", "Bo"), PHONE)
    ada = career(won, ended, won)
    assert (ada["games"], ada["wins"], ada["streak"]) == (3, 2, 2)
    assert ada["rules"][0]["average"] == 11 / 3
    assert rivals(past(won, ended), "Ada") == [{"name": "Bo", "won": 1, "lost": 0, "level": 0}]
    assert "ended early" in str(overview(past(ended), PHONE)["games"][0]["ending"])


def test_a_tie_and_its_play_offs_are_one_game_with_one_winner():
    tables = [kept("0=1 1=1 2=1", "Ada", "Bo", "Cy")]
    for script in ("0=5 1=2 2=2", "0=3 1=4"):
        tables.append(after(next_game.play_off(tables[-1], None, PHONE, {}), script))
    found, games = overview(past(*tables), PHONE), past(*tables)
    lines = [(line.name, line.played, line.won) for line in league(games).lines]
    assert lines == [("Bo", 1, 1), ("Ada", 1, 0), ("Cy", 1, 0)]
    assert {(each["name"], each["games"], each["wins"]) for each in careers(games)} == {*lines}
    assert [str(each["ending"]) for each in found["games"]] == ["Bo won after a play-off."]
    assert rivals(games, "Cy") == [
        {"name": "Ada", "won": 1, "lost": 0, "level": 0},
        {"name": "Bo", "won": 0, "lost": 1, "level": 0},
    ]
    assert [(each["name"], each["longest"]) for each in careers(games)] == [
        ("Ada", 0),
        ("Bo", 1),
        ("Cy", 0),
    ]
    assert [(row["game"], row["won"], row["place"], row["turns"]) for row in rows(*tables)] == [
        (1, 0, 3, 2),
        (1, 1, 1, 3),
        (1, 0, 2, 3),
    ]


def test_a_play_off_whose_game_has_been_removed_takes_no_other_win_away():
    tie = kept("0=1 1=1", "Ada", "Bo")
    play_off = after(next_game.play_off(tie, None, PHONE, {}), "0=1 1=2")
    assert careers(past(won_by("Bo", "Ada"), play_off)) == careers(past(won_by("Bo", "Ada")))


def test_a_name_typed_on_a_phone_and_on_a_keyboard_is_one_person():
    games = past(won_by("D'Arcy", "Bo"), won_by("D\u2019Arcy", "Bo"))
    assert [(each["name"], each["wins"]) for each in careers(games)] == [
        ("D\u2019Arcy", 2),
        ("Bo", 0),
    ]
