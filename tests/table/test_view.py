import json
import re
from random import Random

import pytest
from hypothesis import given, settings

from shutthebox import review
from shutthebox.analysis import coach
from shutthebox.reports.about import about
from shutthebox.reports.history.entry import Result, entry_of
from shutthebox.reports.odds import explore
from shutthebox.reports.setup import setup_form
from shutthebox.table.commands import playing
from shutthebox.table.formats import saved_game
from shutthebox.table.view.build import view
from shutthebox.text.catalogue import catalogue_for
from tests.games import NAMES, any_action, new_records, played_at_random
from tests.table.tables import (
    PHONE,
    after,
    report_of,
    table_of,
)

ELIMINATION = {"mode": "elimination", "limit": 10}


@pytest.mark.parametrize(
    ("script", "rules", "places", "scores"),
    [
        ("", {}, [1, 1, 1, 1], [None] * 4),
        ("0=5 1=2", {}, [2, 1, 3, 3], [5, 2, None, None]),
        ("0=5 1=2 2=5 3=9", {}, [2, 1, 2, 4], [5, 2, 5, 9]),
        ("0=9 1=2 2=", {}, [3, 2, 1, 4], [9, 2, 0, None]),
        ("0=9 1=1 2=2 3=3 0=", {"rounds": 2}, [1, 2, 3, 4], [9, 1, 2, 3]),
        ("0=1,9 1=9 2=8 3=1 1=9 2=2", ELIMINATION, [4, 3, 2, 1], [10, 18, 10, 1]),
        ("0=2,9 1=9", ELIMINATION, [4, 1, 2, 2], [11, 9, None, None]),
    ],
)
def test_the_view_and_history_put_each_seat_in_the_same_place(script, rules, places, scores):
    table = after(table_of(*NAMES[:4], **rules), script)
    seats = view(table, PHONE)["seats"]
    assert [seat["place"] for seat in seats] == places
    assert [seat["shown_score"] for seat in seats] == scores
    if table.status == "over":
        assert [Result(*each).place for each in entry_of(table).results] == places


def test_the_long_game_shows_roles_and_no_scores():
    seen = view(
        after(table_of("Ada", "Bo", mode="long", tiles=6), "0:6+5 0:5,6 0:6+4 0:1,2,3,4"), PHONE
    )
    shown = [(seat["role"], seat["place"], seat["shown_score"]) for seat in seen["seats"]]
    assert shown == [("shutting", 1, None), ("opening", 2, None)]
    assert (seen["news"], seen["ending"]) == (
        "Ada shut 1, 2, 3 and 4. Ada shut the box!",
        "Ada won by shutting the box.",
    )


def test_only_a_player_who_gave_no_name_is_spoken_to():
    german = catalogue_for("de")
    unnamed, named = (view(after(table_of(name), "0:3+4"), PHONE, german) for name in (None, "You"))
    assert ("hast" in unnamed["news"], "hast" in named["news"]) == (True, False)


def english_in(value, stars, keys):
    """The words under these keys that were not translated."""
    found = set()

    def look(entry):
        for key in keys & set(entry):
            found.update(re.findall("[A-Za-z]+", json.dumps(entry[key], ensure_ascii=False)))

    text = json.dumps(value, default=lambda text: text.words(stars))
    json.loads(text, object_hook=look)
    return found - {*NAMES, "null"}


SENTENCES = {
    "stage",
    "news",
    "ending",
    "log",
    "role",
    "score_label",
    "words",
    "basis",
    "label",
    "title",
    "how_to_play",
    "about",
    "no_mistakes",
}


def test_every_sentence_of_every_game_is_translated(stars):
    @settings(max_examples=30)
    @given(new_records(most_tiles=6))
    def play(record):
        table, rng = saved_game.from_record(record, PHONE), Random(0)
        while table.status == "playing" and len(table.record.actions) < 60:
            hint = coach.hint(
                table.record.game, table.record.game.next_seat, "score", stars
            ).to_dict()
            table = playing.play(table, any_action(table.record.game, rng, 0.02))
            assert not english_in([view(table, PHONE, stars), hint], stars, SENTENCES)
        assert not english_in([report_of(table), about(table)], stars, SENTENCES)

    play()
    assert not english_in([setup_form(), explore({"roll": "4,5"}, stars)], stars, SENTENCES)
    assert english_in(view(after(table_of("Ada"), "0=1"), PHONE), stars, SENTENCES)


@pytest.mark.parametrize(
    ("script", "rules", "stage"),
    [
        ("0=3,9", {}, "Round 1 of 3 · 12 to beat"),
        ("0=", {"shut": "scores-zero"}, "Round 1 of 3 · a shut box to match"),
        ("0=3,9 1=5", {}, "Round 2 of 3 · Bo leads by 7"),
        ("0=5 1=5", {}, "Round 2 of 3 · level at the top"),
        ("0=3,9 1=5 0=4", {}, "Round 2 of 3 · 4 to beat this round · under 11 to lead"),
        ("0=1 1=9 0=4", {}, "Round 2 of 3 · 4 to beat this round · Ada leads by 4"),
        (
            "0:1+1 1:6+3 0:2 1:9 0:1+1 1:1+1 1:2 1:1+1 0:1+1 1:1+2 0:2 1:3 0:1+1",
            {"order": "together"},
            "Round 2 of 3 · 43 to beat this round · Bo leads by 52",
        ),
    ],
)
def test_a_match_says_what_matters_for_the_round_and_for_the_game(script, rules, stage):
    assert view(after(table_of("Ada", "Bo", rounds=3, **rules), script), PHONE)["stage"] == stage


def test_what_a_mistake_opens_agrees_with_it():
    measures = set()

    @settings(max_examples=60)
    @given(new_records(most_tiles=7))
    def check(record):
        table = saved_game.from_record(played_at_random(record, Random(0), 60), PHONE)
        found, mistakes = report_of(table), review(table.record).mistakes
        for mistake in found["mistakes"]:
            measures.add(found["measure"])
            odds, before = mistake["odds"], table.record.first(mistake["action"] - 1).game
            [played] = [each for each in odds["choices"] if each["played"]]
            [judged] = [e for e in mistakes if e.action == mistake["action"]]
            assert odds["choices"][0]["value"] == pytest.approx(judged.best.value)
            assert played["value"] == pytest.approx(judged.played.value)
            assert odds["open"] == before.seats[mistake["seat"]].open
            if odds["explore"] and mistake["dice"]:
                assert explore(odds["explore"])["flips"][0]["flip"] == mistake["best"]

    check()
    assert measures >= {"win_chance", "expected_score"}


@pytest.mark.parametrize(
    ("script", "rules", "sheet"),
    [
        ("", {}, [[None, None]]),
        ("0=1 1=2,3", {"rounds": 3}, [[1, 5], [None, None]]),
        ("0=1 1=2,3", {}, [[1, 5]]),
        ("1:1+1 1:2 1:1+1", {"rounds": 2, "order": "own-pace"}, [[None, 43], [None, None]]),
    ],
)
def test_the_sheet_has_each_seats_score_for_each_round_begun(script, rules, sheet):
    seen = view(after(table_of("Ada", "Bo", **rules), script), PHONE)
    assert list(map(list, seen["sheet"])) == sheet


@pytest.mark.parametrize(
    "rules", [{"rounds": 4}, {"mode": "tournament"}, {"rounds": 3, "order": "throws"}], ids=str
)
def test_whoever_is_said_to_lead_has_the_lowest_total_on_the_scoreboard(rules):
    said = 0
    for seed in range(10):
        table, rng = table_of(*NAMES[:3], shut="scores-zero", **rules), Random(seed)
        while table.to_move:
            seen = view(table, PHONE)
            if found := re.search(r"(\w+) leads by (\d+)|under (\d+) to lead", seen["stage"]):
                best, second, _ = sorted(seen["seats"], key=lambda seat: seat["shown_score"])
                assert best["name"] == (found[1] or table.names[table.to_move[0]])
                assert second["shown_score"] - best["shown_score"] == int(found[2] or found[3])
                said += 1
            table = playing.play(table, any_action(table.record.game, rng))
    assert said > 100
