import csv
import json

import pytest

from tests.serving import plant


def test_odds_in_each_form(run):
    exact = run.json("odds", "--tiles", 6, "--force-one-die", "--goal", "shut", "--exact")
    assert exact["shut_chance"] == exact["distribution"]["0"] == "145/1944"
    assert "█" in run("odds", "--strategy", "highest")
    rows = list(csv.DictReader(run("odds", "--open", "1,2,9", "--csv").splitlines()))
    assert sum(float(row["chance"]) for row in rows) == pytest.approx(1)
    assert run.json("odds", "--players", 2)["win_chance"][0] == pytest.approx(0.5014897762)


def test_advice_on_a_throw_a_total_or_the_dice(run):
    box = ("advise", "--open", "1,4,5,8", "--one-die", "never")
    advice = run.json(*box, "--roll", "4+5")
    assert advice == run.json(*box, "--roll", 9)
    assert (advice["measure"], advice["exact"]) == ("expected_score", True)
    assert advice["choices"][0]["flip"] == [4, 5]
    assert [each["dice"] for each in run.json("advise", "--open", "1,2")["choices"]] == [1, 2]
    assert "stuck" in run(*box, "--roll", 2)


def test_flags_are_taken_as_people_type_them(run):
    plain = run("advise", "--preset", "four-sided", "--open", "1,2,3,4,5", "--roll", "4+5")
    assert run("advise", "--preset", "Four sided", "--open", "1-5", "--roll", "4+5=9") == plain
    assert run.json("simulate", "--games", "1,000", "--bot", "HIGHEST")["games"] == 1000


def test_the_goal_is_kept_so_that_hint_and_advise_agree(run):
    output = run("play", "--goal", "shut", "--dice", "real", "--save", "g.json", typed="45|hint")
    advice = run.json("advise", "--game", "g.json")
    assert advice["measure"] == "shut_chance"
    assert advice["words"] in output


def test_a_bot_throws_the_apps_dice_beside_a_wooden_box_and_after_a_resume(run):
    run("play", "Ada", "--bot", "optimal", "--dice", "score-only", "--save", "game.json")
    assert "Perfect bot rolled" in run("play", "--resume", "game.json", typed="1 2|n")
    assert run.json("replay", "game.json")["over"]
    assert json.loads((run.folder / "game.json").read_text())["players"][1]["bot"] == "optimal"


def test_simulate_in_each_form(run):
    asked = ("simulate", "--games", 200, "--bot", "highest", "--bot", "random", "--seed", 1)
    result = run.json(*asked)
    assert result["games"] == 200
    assert sum(player["win_rate"] for player in result["players"]) == pytest.approx(1)
    row = next(csv.DictReader(run(*asked, "--csv").splitlines()))
    assert float(row["mean_score"]) == result["players"][0]["mean_score"]
    assert "95% interval" in run("simulate")


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("odds --players 9", "up to 8 players"),
        ("odds --players 2 --exact", "--exact cannot be used with --players"),
        ("odds --open 1,13", "no tile 13"),
        ("advise --moves faces --roll 9", "The faces matter"),
        ("advise --roll 1", "cannot make 1"),
        ("advise --roll 13", "cannot make 13"),
        ("advise --roll 7+1", "1 to 6"),
        ("advise --roll 4+5=10", "The sum is wrong: 4 + 5 makes 9, not 10."),
        ("simulate --games 0", "--games"),
        ("play Ada Bo --goal shut", "lone player"),
    ],
)
def test_bad_input_gets_one_plain_sentence(run, arguments, cause):
    assert cause in run.refusal(*arguments.split())


def test_forty_columns_split_no_figure_and_no_flip(run):
    output = run("simulate", "--scoring", "digits", "--tiles", 12, COLUMNS="40")
    assert "    Exact: 14,218,295,605.615\n" in output
    asked = run("play", "--dice", "real", "--tiles", 12, typed="66", COLUMNS="40")
    flips = [line for line in asked.splitlines() if " · " in line][1:]
    assert max(map(len, flips)) <= 40


def test_review_takes_the_latest_game_by_default(run):
    assert "no saved game" in run.refusal("review")
    run("play", "--dice", "real", typed="12|12|11|n")
    assert "One choice cost" in run("review")
    [mistake] = run.json("review")["mistakes"]
    assert (mistake["action"], mistake["seat"], mistake["best"]["flip"]) == (2, 0, [3])
    [games] = run.folder.rglob("games")
    plant(games.parent, "k" * 43, "0=1 1=2")
    assert "Ada won" in run("review")


def test_odds_sets_bots_head_to_head_and_lists_the_policy(run):
    bots = ["--bot", "highest", "--bot", "optimal", "--first", "listed"]
    chances = run.json("odds", *bots)["win_chance"]
    simulated = run.json("simulate", "--games", 1, *bots)["players"]
    assert chances == [each["win_rate_exact"] for each in simulated]
    assert chances[0] < 0.5
    lines = run("odds", "--policy", "--beat", 3, "--tiles", 6, "--csv").splitlines()
    assert (lines[0], "1 2,1,,,0.5,0.0" in lines) == ("tiles,dice,throw,flip,value,cost", True)
    assert "--beat goes with --policy" in run.refusal("odds", "--beat", 3)
