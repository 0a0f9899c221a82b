"""Who gets into a class, who is taken out of it, and who gets their seat back."""

import json

import pytest

from shutthebox import InvalidRules
from shutthebox.table.refusals import NotAllowed, NotNow
from tests.host.test_challenges import take_up
from tests.host.test_class import MODES, lesson, play
from tests.phones import Phone, person
from tests.table.tables import rows_of

OWN_PACE = MODES[0]
STUCK = "0:1+1 0:2 0:1+1"


def names(view):
    return [each["name"] for each in view["seats"] if not each["removed"]]


def arrive(phone, view, name):
    return phone.at(view, "join", name=name, newcomer=True)


def let_in(teacher, view, let_in=True):
    [knock] = teacher.look(view)["knocks"]
    return teacher.at(view, "answer_door", knock=knock["id"], let_in=let_in)


def projector_for(teacher, view):
    (screen := teacher.another()).ask("enter_code", code=teacher.at(view, "projector_code"))
    return screen


@pytest.mark.parametrize("rules", MODES, ids=str)
@pytest.mark.parametrize("when", ["playing", "over", "next game"])
def test_a_removed_name_is_on_no_result_sheet_league_or_export(rules, when):
    teacher, _, bo, first = lesson("app", **rules)
    view = teacher.at(first, "rename", person=person(first, "Bo"), to="Rude")
    for _ in range(12):
        phone = bo if 1 in view["to_move"] else Phone(bo.hosting, "ada")
        view = view if view["over"] else teacher.look(phone.move(phone.look(view)))
    if when != "playing":
        view = teacher.at(view, "end")
    if when == "next game":
        view = teacher.at(view, "rematch")
    teacher.at(view, "remove_pupil", person=person(view, "Rude"))
    teacher.at(view, "end")
    group = teacher.group()
    exports = [teacher.at(first, "results"), teacher.ask("spreadsheet", group=group["id"])]
    assert "Removed" not in json.dumps([exports, group["league"], group["players"]])
    assert group["people"] == names(teacher.look(first)) == ["Ada"]
    rest = [teacher.at(view, "record"), teacher.at(first, "record"), teacher.history()]
    assert "Rude" not in json.dumps([exports, group, rest, teacher.look(view)])


@pytest.mark.parametrize("order", ["own-pace", "turns"])
def test_the_win_of_a_removed_name_goes_to_the_next_best(order):
    teacher = Phone()
    first = teacher.make(open=True, led=True, order=order, first="listed")
    scripts = {"Ada": f"0:1+2 0:3 {STUCK}", "Bo": f"0:4+5 0:9 {STUCK}", "Cy": STUCK}
    pupils = {name: teacher.another() for name in scripts}
    for name, pupil in pupils.items():
        pupil.at(first, "join", name=name)
    teacher.at(first, "start")
    for name, pupil in pupils.items():
        play(pupil, first, scripts[name])
    view = teacher.at(first, "rematch", lobby=True)
    teacher.at(view, "remove_pupil", person=person(view, "Bo"))
    assert [(each["name"], each["won"]) for each in teacher.group()["league"]["lines"]] == [
        ("Ada", 1),
        ("Cy", 0),
    ]
    assert order == "turns" or "Removed" not in json.dumps(teacher.look(first))


def test_a_removed_device_waits_at_the_next_lesson_too():
    teacher, ada, bo, view = lesson(**OWN_PACE)
    play(ada, view, STUCK)
    teacher.at(view, "hand_over", seat=1, to="home")
    teacher.at(view, "end")
    view = teacher.ask("next_evening", group=teacher.group()["id"])
    assert (arrive(ada, view, "Ada")["yours"], arrive(bo, view, "Rude")["yours"]) == ([0], [])


def test_a_removed_name_gives_up_its_seat_and_the_others_play_on():
    teacher, ada, bo, view = lesson(**OWN_PACE)
    play(bo, view, f"{STUCK} 0:3+4")
    for number in range(50):
        seat = len(arrive(ada.another(), view, f"Rude {number}")["seats"]) - 1
        teacher.at(view, "hand_over", seat=seat, to="home")
    teacher.at(view, "hand_over", seat=0, to="home")
    seen = bo.look(view)
    assert (len(seen["seats"]), seen["totals"], seen["seats"][0]["dice"]) == (1, [43], [3, 4])
    assert teacher.at(view, "remove_pupil", person=person(seen, "Bo"))["status"] == "lobby"


@pytest.mark.parametrize("newcomer", [True, False])
def test_once_a_device_is_removed_its_names_wait_for_the_teacher_unseen(newcomer):
    teacher, ada, bo, view = lesson(**OWN_PACE)
    screen = projector_for(teacher, view)
    teacher.at(view, "hand_over", seat=1, to="home")
    for name in ("Rude", "Ruder"):
        own = bo.at(view, "join", name=name, newcomer=newcomer)
    assert ([each["name"] for each in own["knocks"]], own["yours"]) == (["Ruder"], [])
    assert "Rude" not in json.dumps([ada.look(view), screen.look(view), teacher.back_up().decode()])
    with pytest.raises(NotAllowed):
        bo.at(view, "answer_door", knock=own["knocks"][0]["id"], let_in=True)
    assert names(let_in(teacher, view, False)) == ["Ada"]
    arrive(bo, view, "Bo")
    assert (names(let_in(teacher, view)), bo.look(view)["yours"]) == (["Ada", "Bo"], [1])


def test_a_pupil_who_is_taken_out_keeps_their_scores_and_cannot_come_back_unasked():
    teacher, ada, bo, view = lesson(**OWN_PACE)
    arrive(ada.another(), view, "Cy")
    play(bo, view, STUCK)
    teacher.at(view, "hand_over", seat=1, to="home")
    teacher.at(view, "hand_over", seat=0, to="free")
    assert teacher.at(view, "results")["pupils"][1]["total"] == 43
    with pytest.raises(NotAllowed):
        bo.at(view, "deal_in", person=person(view, "Bo"))
    with pytest.raises(NotNow):
        bo.at(view, "hand_over", seat=0, to="me")
    assert arrive(bo, view, "Bo")["knocks"]


def test_behind_a_closed_door_every_new_name_waits():
    teacher, ada, _, view = lesson(**OWN_PACE)
    with pytest.raises(NotAllowed):
        ada.at(view, "close_door", closed=True)
    teacher.at(view, "close_door", closed=True)
    assert names(arrive(cy := ada.another(), view, "Cy")) == ["Ada", "Bo"]
    with pytest.raises(InvalidRules):
        arrive(ada.another(), view, " ")
    teacher.at(view, "close_door", closed=False)
    assert (arrive(cy, view, "Cy")["yours"], teacher.look(view)["knocks"]) == ([2], [])


@pytest.mark.parametrize("status", ["lobby", "playing", "over"])
def test_typing_their_own_name_on_another_tablet_leads_a_pupil_back_to_their_seat(status):
    teacher, ada, _, view = lesson(**OWN_PACE)
    play(ada, view, STUCK)
    if status != "playing":
        view = teacher.at(view, "end")
    if status == "lobby":
        view = teacher.at(view, "rematch", lobby=True)
    [knock] = arrive(spare := ada.another(), view, "ada")["knocks"]
    assert (knock["known"], ada.look(view)["yours"]) == (True, [0])
    assert names(let_in(teacher, view)) == ["Ada", "Bo"]
    assert (spare.look(view)["yours"], ada.look(view)["yours"]) == ([0], [])
    assert spare.look(view)["totals"][0] == (0 if status == "lobby" else 43)


def test_a_shared_tablet_is_handed_to_another_child():
    teacher, ada, _, view = lesson(**OWN_PACE)
    view = teacher.at(teacher.at(view, "end"), "rematch")
    assert ada.at(view, "step_aside")["yours"] == []
    assert (arrive(ada, view, "Cy")["yours"], arrive(ada.another(), view, "Ada")["yours"]) == (
        [2],
        [0],
    )


def test_only_the_teacher_is_told_of_a_child_who_does_nothing():
    teacher, ada, bo, view = lesson(**OWN_PACE)
    screen = projector_for(teacher, view)
    teacher.hosting.now += 60
    play(ada, view, "0:1+1")
    assert [each.look(view)["replaceable"] for each in (teacher, screen, bo)] == [[1], [], []]


def test_a_result_that_was_scanned_can_be_removed():
    teacher = Phone()
    view = teacher.ask("challenge", rules={"rounds": 1}, for_class=True, group={"name": "4B"})
    link = teacher.at(view, "share")
    for name in ("Rude", "Ada"):
        view = teacher.ask("open_link", text=take_up(link, name)[2])
    teacher.at(view, "remove_pupil", person=person(view, "Rude"))
    assert (teacher.group("4B")["people"], teacher.at(view, "results")["class_name"]) == (
        ["Ada"],
        "4B",
    )
    assert teacher.ask("next_evening", group=teacher.group()["id"])["challenge"]["collects"]
    assert teacher.at(view, "remove_pupil", person=person(view, "Ada"))["status"] == "lobby"


def test_a_pupils_review_has_no_figures_but_counts():
    teacher, ada, _, view = lesson(**OWN_PACE)
    play(ada, view, "0:4+5 0:1,3,5 0:4+4 0:8 0:1+2")
    told = ada.at(view, "pupil_review")
    assert told["words"] == "You had 2 choices to make. You picked the best way for 1 of them."
    assert [(each["question"], each["best"]) for each in told["looks"]] == [
        ("You shut 1, 3 and 5. Can you find a better way?", [9])
    ]
    with pytest.raises(NotAllowed):
        teacher.at(view, "pupil_review")


def test_results_say_which_day_and_game_even_of_a_lesson_that_was_ended_the_day_after():
    teacher, ada, _, first = lesson(**OWN_PACE)
    play(ada, first, STUCK)
    yesterday = teacher.hosting.now
    teacher.hosting.now += 24 * 3600
    second = teacher.at(teacher.at(first, "end"), "rematch")
    earlier, later = (teacher.at(each, "results") for each in (first, second))
    assert (yesterday - 2 < earlier["played"] <= yesterday, later["played"] > yesterday) == (
        True,
        True,
    )
    assert (earlier["number"], earlier["turns"], later["number"], later["turns"]) == (1, 1, 2, 0)
    assert rows_of(earlier["spreadsheet"])[0]["played"] == {"time": earlier["played"]}
