import pytest

from shutthebox.engine.errors import InvalidRules
from shutthebox.engine.game import Game
from shutthebox.engine.presets import PRESETS, preset
from shutthebox.engine.rules import Rules


@pytest.mark.parametrize(
    ("chosen", "cause"),
    [
        ({"tiles": 13}, "tiles must be a whole number from 6 to 12, not 13"),
        ({"tiles": "9"}, "tiles must be"),
        ({"rounds": True}, "rounds must be"),
        ({"force_one_die": 1}, "force_one_die must be false or true"),
        ({"moves": ["any"]}, "moves must be any, two, three, faces or single"),
        ({"jokers": 2}, "no rule called 'jokers'"),
        ({"mode": "long", "scoring": "count"}, "scoring does not apply when mode is long"),
        ({"limit": 30}, "limit does not apply when mode is classic"),
        ({"one_die": "never", "force_one_die": True}, "force_one_die does not apply"),
    ],
)
def test_bad_rules_are_refused_by_name(chosen, cause):
    with pytest.raises(InvalidRules, match=cause):
        Rules.from_dict(chosen)


def test_a_rule_that_does_not_apply_may_keep_its_default_and_is_not_written():
    assert "rounds" not in Rules(mode="long", rounds=1).to_dict()


def test_every_preset_makes_a_game_and_the_long_ones_are_not_cut_short():
    games = {name: Game.new(["Ada", "Bo"], preset(name)) for name in PRESETS}
    play_on = {name for name, game in games.items() if game.rules.shut == "scores-zero"}
    assert play_on == {"match", "elimination", "tournament", "best-of", "lesson"}


def test_overrides_beat_a_preset_and_drop_what_they_make_pointless():
    assert preset("match", rounds=3) == Rules(rounds=3, shut="scores-zero")
    assert preset("match", mode="long") == Rules(mode="long")
    with pytest.raises(InvalidRules, match="rounds does not apply"):
        preset("long", rounds=3)


@pytest.mark.parametrize(
    ("names", "mode", "cause"),
    [
        ([], "classic", "1 to 40 players, not 0"),
        (map(str, range(41)), "classic", "not 41"),
        (["Ada"], "elimination", "2 to 40"),
        (["A", "B", "C"], "long", "exactly 2"),
        ([" "], "classic", "1 to 40 characters"),
        (["\u200b"], "classic", "1 to 40 characters"),
        (["x" * 41], "classic", "1 to 40 characters"),
        (["Zoë", " Zoe\u0308"], "classic", "both be called"),
        (["\ud800"], "classic", "must be text"),
        ("Ada", "classic", "list of names"),
    ],
)
def test_bad_players_are_refused(names, mode, cause):
    with pytest.raises(InvalidRules, match=cause):
        Game.new(names, Rules(mode=mode))


@pytest.mark.parametrize(
    ("rules", "cause"),
    [
        ({"mode": "race", "one_die": "never", "start": "evens"}, "cannot add up to 1"),
        ({"mode": "race", "shut": "scores-zero"}, "shut does not apply"),
        ({"mode": "long", "start": "odds"}, "start does not apply"),
        ({"mode": "best-of", "order": "own-pace"}, "order own-pace does not apply when mode is"),
        ({"mode": "tournament", "rounds": 2}, "rounds does not apply"),
    ],
)
def test_rules_that_make_no_sense_together_are_refused_by_name(rules, cause):
    with pytest.raises(InvalidRules, match=cause):
        Rules(**rules)


def test_a_race_with_two_dice_is_allowed_where_a_one_can_be_made():
    assert Rules(mode="race", one_die="never", moves="single")
    assert Rules(mode="race", one_die="never", operations="add-subtract")
    assert preset("lesson", mode="tournament").order == "turns"
