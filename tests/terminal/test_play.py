import json

import pytest

from shutthebox import Flip, load, save
from shutthebox.table.commands.playing import Throw
from shutthebox.table.formats import saved_game
from tests.table.tables import act

SAVE = ("--save", "game.json")
REAL = ("play", "--dice", "real", *SAVE)
SCORES = ("play", "Ada", "Bo", "--dice", "score-only", *SAVE)


def test_no_arguments_start_a_solo_game_at_once(run):
    output = run("play", typed="help||quit")
    assert "shutthebox play Ada Bo" in output
    assert "Shut every tile to win" in output
    assert "You rolled" in output
    assert "●" in output


def test_a_wrong_entry_gets_the_reason_and_the_prompt_again(run):
    output = run(*REAL, typed="7|2 5||3 5|4+3")
    assert "not the total" in output
    assert "7 · 1 6 · 2 5 · 3 4 · 1 2 4" in output
    assert "3 and 5 make 8, but you rolled 7." in output
    assert run.actions() == [{"seat": 0, "roll": [2, 5]}, {"seat": 0, "flip": [3, 4]}]


def test_the_prompts_take_ranges_sums_and_all(run):
    assert "You won" in run(*REAL, "--tiles", 6, typed="4+6=10|1-4|[5, 6]|all|n")
    run("play", "Ada", "Bo", "--dice", "score-only", "--save", "scores.json", typed="|all|[]|n")
    assert [len(each["left"]) for each in run.actions("scores.json")] == [9, 0]


def test_twelve_is_whichever_the_throw_allows(run):
    run(*REAL, "--tiles", 12, typed="66|12|1 2|12")
    assert [each["flip"] for each in run.actions()[1::2]] == [[12], [1, 2]]


def test_twelve_is_asked_about_where_it_could_be_either(run):
    assert "or (b) tiles 1 and 12" in run(*SCORES, "--tiles", 12, typed="|112|b")
    assert [each["left"] for each in run.actions()] == [[1, 12]]


def test_a_score_is_typed_as_a_number_and_the_start_is_chosen_and_passed_on(run):
    output = run(*SCORES, typed="starts bo|15|c|15|a|99|=12|correct Bo|15|1 5|y|y|quit")
    assert "(a) a score of 15 or (b) tiles 1 and 5" in output
    assert "That was not a or b" in output
    assert "No tiles in this box would score 99" in output
    assert "It was entered as a score of 15." in output
    assert run.actions() == [{"seat": 0, "left": [1, 5]}, {"seat": 1, "score": 12}]
    first, second = (load(run.folder / name).game for name in ("game.json", "game-2.json"))
    assert (first.players, second.players) == (("Bo", "Ada"), ("Ada", "Bo"))


def test_a_shut_box_is_celebrated_and_can_be_undone_with_real_dice(run):
    output = run(*REAL, "--tiles", 6, typed="65|56|64|1234|undo|undo")
    assert "S H U T" in output
    assert "You won by shutting the box." in output
    assert len(run.actions()) == 2


def test_the_apps_throws_never_come_back_and_seeds_repeat(run):
    output = run("play", "--seed", 1, *SAVE, typed="|undo")
    assert "Only a choice of tiles can be taken back" in output
    total = sum(run.actions()[0]["roll"])
    flip = total if total < 10 else f"9 {total - 9}"
    run("play", "--resume", typed=f"{flip}|undo|{flip}|")
    run("play", "--seed", 1, "--save", "again.json", typed=f"|{flip}|")
    assert len(run.actions()) == 3
    assert run.actions() == run.actions("again.json")


def test_one_die_is_offered_where_there_is_a_choice(run):
    assert "One die or two?" in run("play", "--tiles", 6, *SAVE, typed="1")
    assert len(run.actions()[0]["roll"]) == 1


def test_a_kill_loses_no_throw_that_was_shown(run):
    process = run.start("play")
    process.stdin.write("\n")
    process.stdin.flush()
    shown = next(line for line in process.stdout if "You rolled" in line)
    process.kill()
    process.communicate()
    assert shown in run("play", "--resume", typed="quit")


def test_a_rematch_keeps_the_chips_and_overwrites_nothing(run):
    output = run(*SCORES, "--stake", 5, typed="1|2|y|4|3|y|shut|n")
    assert "Ada won with the lowest score, 1." in output
    assert "+20" in output
    games = [load(run.folder / name).game for name in ("game.json", "game-2.json", "game-3.json")]
    assert [each.totals for each in games] == [(1, 2), (4, 3), (0, 0)]
    assert "already exists" in run.refusal(*SCORES)


@pytest.mark.parametrize("before_quitting", ["", "|4"])
def test_the_chips_are_still_there_after_a_rematch_is_resumed(run, before_quitting):
    assert "--resume" in run(*SCORES, "--stake", 5, typed=f"1|2|y{before_quitting}|quit")
    output = run("play", "--resume", typed="3|n" if before_quitting else "4|3|n")
    assert "+5" in output
    assert "+10" in output
    assert run.json("replay", "game-2.json")["chips"] == [-5, 5]


def test_names_are_text(run):
    names = ["[bold]x", "\x1b[2Jy", "🎲 :smile:", "שרה"]
    output = run("play", *names, "--dice", "score-only", *SAVE, typed="1|2|3|4|n")
    output += run("replay", "game.json")
    assert "\x1b" not in output
    assert all(name in output for name in ["[bold]x", "\\x1b[2Jy", "🎲 :smile:", "שרה"])
    players = json.loads((run.folder / "game.json").read_text("utf-8"))["players"]
    assert [each["name"] for each in players] == names


def test_a_narrow_plain_terminal_gets_ascii_that_fits(run):
    settings = {"PYTHONIOENCODING": "ascii", "COLUMNS": "40", "NO_COLOR": "1"}
    output = run("play", "Zoë", "--tiles", 12, typed="|quit", **settings)
    drawn = [line for line in output.splitlines() if line.startswith(("+", "|"))]
    assert output.isascii()
    assert any("|12|" in line for line in drawn)
    assert max(map(len, drawn)) <= 40


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("play --tiles 20", "tiles must be"),
        ("play --moves sideways", "--moves"),
        ("play Ada Ada", "both be called"),
        ("play Ada Bo --mode long --rounds 2", "rounds does not apply"),
        ("play Ada Bo --preset long --dice score-only", "when mode is long"),
        ("play --resume", "no unfinished game"),
        ("play --resume --stake 0", "--stake cannot be used with --resume"),
        ("play --save nowhere/game.json", "Cannot use nowhere"),
        ("replay missing.json", "missing.json"),
        ("replay -", "empty"),
        ("juggle", "No such command"),
    ],
)
def test_bad_input_gets_one_plain_sentence(run, arguments, cause):
    assert cause in run.refusal(*arguments.split())


def test_a_player_leaves_by_name_at_any_prompt(run):
    line = ["play", "Ada", "Bo", "Cy Jones", "--dice", "score-only", "--preset", "best-of"]
    output = run(*line, "--save", "g.json", typed="leave|leave cy JONES|1|2|leave Bo|n")
    assert "Type leave and one name: Ada, Bo or Cy Jones." in output
    assert "Cy Jones left the game." in output
    assert "Ada won, as nobody else was left." in output
    assert "Cy Jones (left)" in run("replay", "g.json")


def test_a_turn_is_corrected_after_a_warning_and_the_kept_turns_outlast_a_resume(run):
    line = ["play", "Ada", "Bo", "Cy", "--dice", "score-only", "--mode", "elimination"]
    typed = "1|5 6 7 8 9|2|3|4|correct Bo 9|correct bo|1|7|n|correct Bo 1|7|y|quit"
    output = run(*line, "--limit", 30, "--save", "game.json", typed=typed)
    assert "No turn of Bo's was entered in round 9." in output
    assert output.count("Bo is not out after all.") == 2
    assert "Nothing has changed." in output
    assert "Bo scored 6" in run("play", "--resume", typed="6|sheet|quit")
    assert load(run.folder / "game.json").game.totals == (4, 13, 6)


def test_undo_says_which_turn_it_took_back(run):
    line = ["play", "Ada", "Bo", "--dice", "score-only", "--rounds", 2]
    output = run(*line, typed="1 9|3|1 2|correct ada 1|2 3|undo|quit")
    assert "You took back Ada's 3 in round 2." in output


def test_a_rematch_is_without_those_who_left_and_with_those_who_joined(run):
    line = ["play", "Ada", "Bo", "--dice", "score-only", "--preset", "best-of", "--stake", 1]
    output = run(*line, "--save", "game.json", typed="1|leave Bo|y|join Di Dee|y|quit")
    assert "Too few players are left for this game" in output
    players = json.loads((run.folder / "game-2.json").read_text("utf-8"))["players"]
    assert players == [{"name": "Ada", "carried_chips": 1}, {"name": "Di Dee"}]


def test_todays_game_is_resumed_and_has_one_try(run):
    assert "no undo" in run("play", "--daily", typed="|undo|quit")
    [path] = run.folder.rglob("daily-*.json")
    table = saved_game.from_record(load(path), "here")
    assert len(table.actions) == 1
    while table.to_move:
        flips = table.record.game.flips(0)
        table = act(table, Flip(0, flips[0]) if flips else Throw(0, 2), "here")
    save(saved_game.to_record(table), path)
    output = run("play", "--daily")
    assert f"{table.record.game.totals[0]}, against the perfect bot's" in output
    assert "--tiles cannot be used with --daily" in run.refusal("play", "--daily", "--tiles", 12)
