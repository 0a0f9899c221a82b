import pytest

from shutthebox import __version__
from shutthebox.engine.recordfile import dumps
from tests.games import recorded

GAME = dumps(recorded("0:2+5 0:3,4 0:1+2 0:1,2 0:1+1 1=1,9", stake=3))


def test_a_game_is_told_as_a_story(run):
    assert run("replay", "-", typed=GAME).splitlines()[3:16] == [
        "Ada rolled 2 + 5 = 7.",
        "Ada shut 3 and 4.",
        "Ada rolled 1 + 2 = 3.",
        "Ada shut 1 and 2.",
        "Ada rolled 1 + 1 = 2.",
        "Ada got stuck with 5, 6, 7, 8 and 9 open.",
        "Ada scored 35.",
        "",
        "Bo got stuck with 1 and 9 open.",
        "Bo scored 10.",
        "Bo took 3 chips.",
        "Bo won with the lowest score, 10.",
        "",
    ]


def test_json_gives_the_result(run):
    assert run.json("replay", "-", typed=GAME) == {
        "over": True,
        "winners": [1],
        "totals": [35, 10],
        "chips": [-3, 3],
        "to_move": [],
    }


def test_help_and_replay_load_neither_numpy_nor_the_server(run):
    for arguments in (["--help"], ["replay", "-"]):
        process = run.start(*arguments, PYTHONPROFILEIMPORTTIME="1")
        imports = process.communicate(GAME)[1]
        assert "click" in imports
        assert "numpy" not in imports
        assert "fastapi" not in imports


@pytest.mark.parametrize("command", ["replay", "review", "play --resume", "advise --game"])
def test_a_bad_file_is_named_before_its_fault(run, command):
    asked = (*command.split(), "pub.json")
    assert run.refusal(*asked) == "pub.json: No such file or directory.\n"
    (run.folder / "pub.json").write_text(GAME.replace("[3, 4]", "[3, 5]"))
    assert run.refusal(*asked) == (
        "pub.json: The game goes wrong at action 2: 3 and 5 make 8, but you rolled 7.\n"
    )


def test_so_is_one_that_cannot_be_played_on(run):
    (run.folder / "pub.json").write_text(GAME.replace('"Bo"', '"Bo", "bot": "sly"'))
    assert run.refusal("play", "--resume", "pub.json").startswith("pub.json: A strategy must be")


def test_version(run):
    assert __version__ in run("--version")
