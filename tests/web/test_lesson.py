"""A teacher with a projector, and children with tablets."""

import re

import pytest
from playwright.sync_api import expect

from tests.serving import Device, eventually
from tests.web.player import add, answer, button, chalk, in_dialog, tap, view
from tests.web.screens import TURN

ASKS = "Count the dots. Tap tiles that make the same number."
PROJECTOR, TABLET = (1366, 768), (768, 1024)


def do_sums(page):
    """Plays every turn, as a child who gets each one right."""
    page.locator(".box").wait_for()
    while (now := view(page))["yours"][0] in now["to_move"]:
        seat = now["seats"][now["yours"][0]]
        if not seat["answering"]:
            tap(page, "Roll")
        else:
            tap(page, *([*seat["flips"][0], "Done"] if seat["flips"] else ["No tiles fit"]))
        eventually(lambda: view(page)["revision"] > now["revision"])


@pytest.mark.several_phones
def test_a_whole_lesson_with_a_child_who_never_moves(phone, server):
    address = server.settings.url
    teacher = phone(address, size=PROJECTOR)
    ada, idle = (phone(address, size=TABLET) for _ in range(2))
    late, wall = phone(address, size=(1280, 800)), phone(address, size=(800, 600))
    teacher.on("dialog", lambda dialog: dialog.accept())
    teacher.goto("/new")
    answer(teacher, "A class", ("rounds", 1), ("tiles", 6))
    teacher.get_by_role("switch", name="The pupils do the sums").check()
    tap(teacher, "Start")
    code = teacher.locator(".short-code").inner_text()

    def join(page, name):
        page.goto("/")
        page.get_by_label("Table code").fill(code)
        tap(page, "Join")
        expect(page.get_by_role("button")).to_have_text(["Join"])
        add(page, name, "Your name")

    join(ada, "Ada")
    join(idle, "Poo")
    expect(idle.get_by_role("button")).to_have_text(["I am not Poo"])
    for number in range(8):
        Device(server).send(view(teacher), "seats", name=f"Pupil {number}")
    tap(teacher, "Change Poo")
    teacher.get_by_label("Name", exact=True).fill("Bo")
    in_dialog(teacher, "Save")
    tap(teacher, "Use a projector")
    wall.goto(teacher.get_by_role("dialog").locator("code").text_content())
    in_dialog(teacher, "Close")
    expect(wall.locator(".short-code")).to_have_text(code)
    expect(wall.locator(".roster li")).to_have_count(10)
    expect(button(wall, "Start")).to_be_hidden()
    tap(teacher, "Start")

    do_sums(ada)
    expect(ada.get_by_role("heading")).to_have_text("All done!")
    assert not re.search("Bo|Pupil", ada.locator("main").text_content())
    join(late, "Cy")
    tap(late, "Roll")
    expect(teacher.get_by_role("listitem")).to_have_count(11)
    expect(wall.get_by_role("listitem")).to_have_count(11)
    expect(teacher.locator(".corner")).to_contain_text(code)
    expect(teacher.locator(".headline")).to_contain_text("1 of 11 finished")

    tap(teacher, "End the game")
    expect(teacher.locator(".ranking li").first).to_contain_text("Ada")
    expect(idle.locator(".caption")).to_have_text("The game is over.")
    tap(teacher, "Hide the ranking")
    expect(teacher.locator(".ranking")).to_be_hidden()
    expect(teacher.get_by_role("link", name="Review")).to_have_count(0)
    tap(teacher, "Results")
    teacher.locator(".results").wait_for()
    assert "Ada" not in teacher.inner_text("main")
    teacher.get_by_text("Players", exact=True).click()
    expect(teacher.get_by_role("row", name="Ada 1")).to_be_visible()
    tap(teacher, "Ada")
    expect(teacher.locator(".verdict")).to_contain_text(["Ada"])
    teacher.go_back()
    with teacher.expect_download() as download:
        tap(teacher, "Export as CSV")
    rows = download.value.path().read_text("utf-8-sig").splitlines()
    assert (len(rows), ",Bo,0,,,," in rows[2]) == (12, True)

    tap(teacher, "Back to the table", "Play again")
    expect(teacher.get_by_role("listitem")).to_have_count(11)
    expect(button(idle, "Roll").first).to_be_visible()


def test_doing_the_sums_yourself(at_table):
    page = at_table(TURN, dice="real", players=1)
    prompt, log = page.locator(".prompt"), page.get_by_role("log")
    tap(page, "Menu")
    page.get_by_role("switch", name="Do the sums yourself").check()
    in_dialog(page, "Close")
    expect(prompt).to_have_text(ASKS)
    expect(page.locator(".news")).to_have_text("Ada rolled 3 and 4.")
    expect(page.locator(".tile.dim:not(.shut)")).to_have_count(0)
    tap(page, 3, 5, "Done")
    for place in (prompt, log):
        expect(place).to_contain_text("3 and 5 make 8. Count the dots again.")
    tap(page, "No tiles fit")
    expect(prompt).to_contain_text("Look again")
    tap(page, 1, "Done")
    expect(prompt).to_have_text("Try the tiles with a star.")
    expect(button(page, "Tile 7, suggested")).to_be_visible()
    tap(page, 3, 4, "Done")
    for place in (prompt, log):
        expect(place).to_contain_text("Yes, 7! Other ways: the 7 on its own")

    tap(page, "Die shows 1", "Die shows 1")
    expect(log).to_contain_text("Ada rolled 1 and 1.")
    page.reload()
    expect(prompt).to_have_text(ASKS)
    assert not re.search("Nothing makes|21", page.locator("main").text_content())
    tap(page, "No tiles fit")
    expect(prompt).to_contain_text("Nothing makes 2. 1 + 5 + 7 + 8 = 21")


def test_odds_plays_turns_out_and_hands_a_position_on(phone):
    page = phone()
    page.goto("/odds?open=1,2,9&goal=score")
    expect(page.locator(".throws")).to_contain_text("13/36")
    for turns, played in [("Play 10", "10"), ("Play 10,000", "10,010")]:
        page.get_by_role("button", name=turns, exact=True).click()
        expect(page.locator(".trial")).to_contain_text(f"{played} turns played.")
    tap(page, "Hand out this position")
    code = page.locator(".short-code").inner_text()
    page.reload()
    tap(page, 9)
    page.get_by_label("Position code").fill(code)
    page.wait_for_url("**open=1,2&*")
    page.get_by_label("Position code").press("Enter")
    page.wait_for_url("**open=1,2,9&*")


def test_a_small_class_that_is_cut_short_is_ranked_by_the_average_turn_too(phone, server):
    teacher, pupils = Device(server, "t" * 43), [Device(server) for _ in range(3)]
    rules = {"rounds": 3, "order": "own-pace", "shut": "scores-zero", "first": "listed"}
    table = teacher.post("/api/tables", 201, rules=rules, dice="real", open=True, led=True)
    for pupil, name in zip(pupils, ["Ada", "Bo", "Cy"], strict=True):
        pupil.send(table, "seats", name=name)
    teacher.send(table, "start")
    turn = [{"roll": [1, 1]}, {"flip": [2]}, {"roll": [1, 1]}]
    for seat, actions in [(1, turn), (2, [{"roll": [4, 5]}, {"flip": [9]}, *turn] * 2)]:
        for step, action in enumerate(actions):
            pupils[seat].send(table, "actions", seat=seat, step=step, **action)
    teacher.send(table, "end")
    page = phone(key=teacher.key, size=PROJECTOR)
    page.goto(f"/t/{table['id']}")
    expect(page.locator(".ending")).to_contain_text("Ranked by the average turn.")
    assert chalk(page) == ["Cy 34 34 68 34.0", "Bo 43 43 43.0", "Ada"]
