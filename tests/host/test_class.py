"""At a class's table, a device is sent only what it may see, whatever it asks for."""

import json

import pytest

from shutthebox import ShutTheBoxError, loads
from shutthebox.host.host import every_request
from shutthebox.table.refusals import NotAllowed
from tests.games import actions
from tests.phones import Hosting, Phone

MODES = [
    {"order": "own-pace", "rounds": 2, "shut": "scores-zero"},
    {"rounds": 2, "shut": "scores-zero", "stake": 1},
    {"order": "together"},
    {"mode": "elimination", "limit": 60},
    {"mode": "best-of", "rounds": 3},
    {"mode": "race"},
]


def lesson(dice="real", **rules):
    hosting = Hosting()
    teacher, ada, bo = (Phone(hosting, name) for name in ("teacher", "ada", "bo"))
    view = teacher.make(open=True, led=True, hints=True, dice=dice, **rules)
    ada.at(view, "join", name="Ada")
    bo.at(view, "join", name="Bo")
    return teacher, ada, bo, teacher.at(view, "start")


def play(pupil, view, script):
    for action in actions(script):
        kind = type(action).__name__.lower()
        pupil.act(
            pupil.look(view),
            pupil.look(view)["yours"][0],
            **{kind: getattr(action, "dice", None) or action.tiles},
        )


def all_that_it_can_learn(phone, view):
    """Every request that changes nothing, for every seat, without what differs by chance."""
    said = {}
    for name, request in every_request().items():
        for seat in range(2):
            known = {
                "id": view["id"],
                "seat": seat,
                "round": 1,
                "tiles": [],
                "action": 2 + 3 * seat,
                "name": "Bo",
                "query": {},
                "group": "links",
                "evening": view["id"],
            }
            if request.writes or request.internal or request.takes_file or name == "trial":
                continue
            try:
                said[name, seat] = phone.ask(
                    name, **{key: known[key] for key in request.fields if key in known}
                )
            except ShutTheBoxError as error:
                said[name, seat] = str(error)
    text = json.dumps(list(said.values()))
    for id in [
        view["id"],
        *(each["person"] for each in view["seats"]),
        phone.at(view, "about")["short_code"],
    ]:
        text = text.replace(id, "")
    return text


@pytest.mark.parametrize("rules", MODES, ids=str)
@pytest.mark.parametrize("ended", [False, True])
def test_nothing_that_a_pupil_or_a_stranger_can_learn_depends_on_anothers_play(rules, ended):
    learnt = []
    for by_bo in ("0:6+6 0:3,9", "0:1+3 0:4"):
        teacher, ada, bo, view = lesson(**rules)
        if rules.get("order") == "together":
            play(ada, view, "0:1+1 0:2")
            play(bo, view, by_bo)
        else:
            play(ada, view, "0:1+1 0:2 0:1+1")
            play(bo, view, f"{by_bo} 0:1+1 0:2 0:1+1")
        if ended:
            teacher.at(view, "end")
        learnt.append(
            [
                all_that_it_can_learn(each, view)
                for each in (ada, Phone(ada.hosting, "stranger"), teacher)
            ]
        )
    assert [one == other for one, other in zip(*learnt, strict=True)] == [True, True, False]


def test_a_pupil_gets_their_own_turns_as_a_record_and_a_review_and_nothing_of_the_class():
    teacher, ada, bo, view = lesson(rounds=2, shut="scores-zero")
    play(ada, view, "0:1+1 0:2 0:1+1")
    play(bo, view, "0:1+2 0:1,2 0:1+1")
    teacher.at(view, "end")
    game = loads(bo.at(view, "record")).game
    assert (game.players, game.totals, bo.look(view)["totals"]) == (("Bo",), (42,), [None, 42])
    assert [each["action"] for each in bo.at(view, "review")["mistakes"]] == [2]
    assert (json.loads(bo.back_up())["evenings"], bo.ask("history")["games"]) == ([], [])
    for phone, name in [(bo, "results"), (bo.another(), "record"), (bo.another(), "review")]:
        with pytest.raises(NotAllowed):
            phone.at(view, name)


def test_only_the_teachers_code_makes_a_projector_and_only_once():
    teacher, ada, _, view = lesson(order="own-pace", rounds=2)
    play(ada, view, "0:1+1 0:2 0:1+1")
    screen, other = ada.another(), ada.another()
    with pytest.raises(NotAllowed):
        ada.at(view, "projector_code")
    assert other.ask("enter_code", code=teacher.at(view, "about")["short_code"]) == view["id"]
    code = teacher.at(view, "projector_code")
    assert code not in json.dumps([ada.look(view), ada.at(view, "about")])
    assert screen.ask("enter_code", code=code) == view["id"]
    with pytest.raises(ShutTheBoxError, match="not a code"):
        other.ask("enter_code", code=code)
    assert [each.look(view)["totals"] for each in (screen, other)] == [[43, 0], [None, None]]
    assert (screen.at(view, "results")["turns"], screen.at(view, "results")["pupils"]) == (1, [])

    teacher.at(view, "switch", ranking=False)
    unranked = screen.look(view)
    assert (
        unranked["seats"][0]["dice"],
        "43" in json.dumps(unranked["seats"][0] | {"person": 0}),
    ) == ([1, 1], False)
    assert (unranked["totals"], unranked["log"], unranked["news"]) == ([None, None], [], "")
    following = teacher.at(teacher.at(view, "end"), "rematch")
    assert screen.look(following)["projector"]
    assert screen.at(following, "join", name="Cy")["pupil"]


def test_no_pupils_undo_reopens_a_finished_lesson():
    _, ada, bo, view = lesson(order="own-pace")
    for pupil in (ada, bo):
        play(pupil, view, "0:1+1 0:2 0:1+1")
    assert "undo" not in bo.look(view)["may"]
    with pytest.raises(NotAllowed):
        bo.undo(view)
