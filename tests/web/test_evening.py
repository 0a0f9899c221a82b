"""A whole evening at one table, with a wooden box."""

import pytest
from playwright.sync_api import expect

from tests.serving import Device, Process, eventually, free_port
from tests.web.browser import HOST
from tests.web.player import (
    COPY,
    NO_LONG_TIMERS,
    add,
    answer,
    button,
    chalk,
    in_dialog,
    open_league,
    open_table,
    score,
    tap,
    use,
    view,
)
from tests.web.screens import KEY
from tests.web.test_own_phones import LOST


def reads(page, *rows):
    eventually(lambda: chalk(page) == list(rows))


@pytest.mark.on_both
def test_an_evening_on_one_phone(at_table):
    rules = {"mode": "elimination", "limit": 20, "shut": "scores-zero", "stake": 2}
    page = at_table("0=1 1=4,7,9 2=2 0=3 2=4", players=3, dice="score-only", **rules)
    questions = []
    page.on("dialog", lambda dialog: (questions.append(dialog.message), dialog.accept()))

    # The score shows before Done, and Undo clears a half-made entry first.
    tap(page, 8, 9)
    expect(page.locator(".prompt")).to_have_text("Scores 17")
    tap(page, "Undo")
    expect(page.locator(".prompt")).to_have_text("Tap the tiles that are still open")
    reads(page, "▸ Ada 1 3 4 0", "Bo out 20 20 0", "Cy 2 4 6 0")

    # Bo was never out, so his missing turn is asked for, and Cy's later one is kept.
    tap(page, "Bo, round 1")
    in_dialog(page, 4, 9, "Save")
    expect(page.get_by_role("dialog")).to_contain_text("Bo is not out after all.")
    in_dialog(page, "Yes, correct it")
    expect(page.locator("h1")).to_have_text("Bo's turn")
    score(page, 6)
    reads(page, "▸ Ada 1 3 4 0", "Bo 7 6 13 0", "Cy 2 4 6 0")

    # Di arrives, Cy goes home, and Bo goes out.
    tap(page, "Menu", "Who's in?")
    add(page, "Dy")
    page.get_by_role("checkbox", name="Cy").click()
    expect(page.get_by_role("checkbox", name="Cy")).not_to_be_checked()
    in_dialog(page, "Close")
    score(page, 1)
    score(page, 9)
    reads(page, "★ Ada 1 3 1 5 +4", "Bo out 7 6 9 22 \u22122", "Cy left 2 4 6 \u22122")
    assert len(questions) == 1

    # Another game, without Bo. It ends in a tie, which is played off.
    first = page.url
    expect(page.get_by_role("link", name="Review")).to_have_count(0)
    open_league(page)
    tap(page, "New evening")  # It is never started, so tonight's table stays as it is.
    page.locator(".lobby").wait_for()
    tap(page, "Home", "Tonight's table", "Who's in?", "Change")
    answer(page, "Classic")
    in_dialog(page, "Done")
    page.get_by_role("checkbox", name="Bo").click()
    expect(page.get_by_role("status")).to_contain_text("2 players")
    page.get_by_label("Another player").fill("Ed")
    tap(page, "Start")
    page.locator(".sheet").wait_for()
    for tile in (9, 1, 1):
        score(page, tile)
    tap(page, "Play-off")
    reads(page, "▸ Dy +1", "Ed +1")
    score(page, 1)
    score(page, 2)
    played_off = page.url
    tap(page, "Who's in?", "Change Dy")
    page.get_by_label("Name", exact=True).fill("Di")
    in_dialog(page, "Save")
    tap(page, "Start")
    reads(page, "▸ Di +1", "Ed +1", "Ada +2")
    expect(page.locator(".notes")).to_contain_text("Sitting out: Bo (\u22122) and Cy (\u22122)")

    current = page.url
    page.goto(f"{played_off}?stay=1")
    reads(page, "★ Di 1 +1", "Ed 2 +1")
    expect(button(page, "Di, round 1")).to_have_count(0)
    page.goto(first)
    page.wait_for_url(current)
    open_league(page)
    page.evaluate(f"() => {{ {COPY} }}")
    tap(page, "Copy as text")
    assert "\n1. Di: won 1 of 1 · average 1.0 · +1 chip\n" in page.evaluate("copied")


def test_a_refusal_is_shown_in_front_of_the_dialog_that_caused_it(phone, store):
    page = phone(key=KEY, expected="422|409")
    page.goto(store(page, players=2))
    tap(page, "Menu", "Who's in?", "Change Bo")
    page.get_by_label("Name", exact=True).fill("Ada")
    in_dialog(page, "Save")
    expect(page.get_by_role("dialog").last.get_by_role("alert")).to_contain_text("Ada")


@pytest.mark.several_phones
def test_an_evening_across_phones_with_a_restart_in_it(phone, tmp_path):
    port = free_port()
    address = f"http://{HOST}:{port}"
    with Process(tmp_path, "--url", address, port=port) as server:
        ada, bo, cy = (phone(address, expected=LOST) for _ in range(3))
        questions = []
        for page in (ada, bo, cy):
            page.on("dialog", lambda dialog: (questions.append(dialog.message), dialog.dismiss()))
        open_table(ada, "On a wooden box", ("How many rounds", 2), ("chips", 5), name="Ada")
        expect(button(ada, "Invite")).to_be_in_viewport()
        tap(ada, "Invite")
        first, code = ada.url, ada.locator(".short-code").inner_text()
        in_dialog(ada, "Close")
        for page in (bo, cy):
            page.goto("/")
            page.get_by_label("Table code").fill(code)
            tap(page, "Join")
        add(bo, "Bo", "Your name")
        expect(bo.get_by_role("status")).to_contain_text("Waiting for the host to start.")
        expect(button(bo, "Start")).to_be_hidden()

        # Cy is still typing when the game starts, and loses nothing.
        cy.get_by_label("Your name").fill("Cy")
        tap(ada, "Start")
        tap(cy, "Join the next game")
        expect(cy.get_by_role("status")).to_have_text("You are in the next game.")

        # Both see a mistake, and both reach for Undo.
        score(ada, 1)
        score(bo, 9)
        expect(cy.locator(".banner")).to_have_text("Ada won round 1. Ada took 5 chips.")
        tap(ada, "Undo")
        expect(bo.locator(".notes")).to_contain_text("Ada took back Bo's 9 in round 1.")
        tap(bo, "Undo")
        assert (len(questions), view(bo)["actions"]) == (1, 1)

        # The server dies under Bo's entry, and his tiles stay.
        tap(bo, 2)
        server.__exit__()
        expect(bo.get_by_role("status").first).to_contain_text("Reconnecting")
        server.__enter__()
        expect(button(bo, "Done")).to_be_enabled()
        tap(bo, "Done")
        expect(ada.locator("h1")).to_have_text("Your turn")

        # Then Bo's phone dies, so Ada enters his turn, and he misses the end.
        bo.goto("/")
        score(ada, 3)
        tap(ada, "Enter Bo's turn")
        score(ada, 4)
        tap(ada, "Rematch")
        reads(ada, "▸ Bo \u221210", "Ada +10", "Cy 0")
        expect(cy.locator(".ending")).to_have_text("Ada won with the lowest total, 4.")
        bo.goto(first)
        expect(bo.get_by_role("dialog")).to_contain_text("Ada won with the lowest total, 4.")
        cy.wait_for_url(ada.url)
        assert (bo.url, view(cy)["yours"]) == (ada.url, [2])


def test_a_refused_save_keeps_the_tapped_tiles(phone, store):
    page = phone(key=KEY, expected="503")
    page.route(
        "**/page/act?*", lambda route: route.fulfill(status=503, json={"detail": "No."}), times=1
    )
    page.goto(store(page, dice="score-only"))
    tap(page, 3, 9, "Done")
    expect(page.get_by_role("alert")).to_have_text("No.")
    tap(page, "Done")
    reads(page, "Ada 12", "▸ Bo")


def test_the_sheet_is_one_tap_away_and_stays_live(at_table):
    page, other_tab = at_table("0=1", rounds=2), at_table()
    tap(page, "Score sheet")
    reads(page, "Ada 1 1", "▸ Bo")
    other_tab.goto(page.url)
    other_tab.on("dialog", lambda dialog: dialog.accept())
    tap(other_tab, "Menu", "End the game")
    expect(page.get_by_role("dialog")).to_contain_text("ended early")


def test_a_rematch_that_was_a_slip_is_undone_and_the_other_screens_come_back_too(at_table):
    page, other_tab = at_table("0=1 1=2", dice="score-only", stake=2), at_table()
    page.on("dialog", lambda dialog: dialog.accept())
    over = page.url
    tap(page, "Rematch")
    reads(page, "▸ Bo \u22122", "Ada +2")
    other_tab.goto(page.url)
    other_tab.locator(".sheet").wait_for()
    tap(page, "Undo")
    for each in (page, other_tab):
        each.wait_for_url(over)
        expect(button(each, "Bo, round 1")).to_be_visible()


def test_a_second_ann_is_told_why_not_and_a_corrected_name_is_right_at_the_next_set_up(phone):
    page = phone(expected="422")
    page.goto("/new")
    page.get_by_label("Player 1").fill("Ann")
    page.get_by_label("Player 2").fill("Bp")
    tap(page, "Start", "Menu", "Who's in?")
    page.get_by_role("textbox", name="Another player").fill("ann")
    in_dialog(page, "Add")
    expect(page.get_by_role("alert")).to_have_text("Ann is here already: add an initial.")
    in_dialog(page, "Change Bp")
    page.get_by_label("Name", exact=True).fill("Bo")
    in_dialog(page, "Save")
    expect(button(page, "Change Bo")).to_be_visible()
    in_dialog(page, "Close")
    tap(page, "Home", "With friends")
    expect(page.get_by_label("Player 2")).to_have_value("Bo")


def test_a_correction_that_makes_a_tie_offers_the_play_off_on_the_big_screen(phone, server):
    screen, players = Device(server, "b" * 43), [Device(server), Device(server)]
    table = screen.post("/api/tables", 201, dice="score-only", open=True, rules={"first": "listed"})
    for player, name in zip(players, ["Ada", "Bo"], strict=True):
        player.send(table, "seats", name=name)
    screen.send(table, "start")
    for seat, player in enumerate(players):
        player.send(table, "actions", seat=seat, step=0, left=[3 + seat])
    page = phone(key=screen.key, size=(1366, 768))
    page.goto(f"/t/{table['id']}")
    expect(button(page, "Rematch")).to_have_class("brass")
    tap(page, "Bo, round 1")
    in_dialog(page, 4, 3, "Save", "Yes, correct it")
    expect(button(page, "Play-off")).to_have_class("brass")
    expect(button(page, "Rematch")).not_to_have_class("brass")


def test_a_banner_about_one_round_is_gone_from_the_final_scores(at_table):
    page = at_table("0=1", dice="score-only", rounds=2, stake=1)
    page.evaluate(f"() => {NO_LONG_TIMERS}")
    score(page, 2)
    expect(page.locator(".banner")).to_contain_text("Ada won round 1.")
    score(page, 3)
    score(page, 9)
    expect(page.get_by_role("heading")).to_have_text("Ada wins!")
    assert page.locator(".banner").count() == 0


def test_a_correction_is_kept_though_the_screen_is_left_at_once(at_table, server):
    page = at_table("0=1", dice="score-only", first="listed")
    table = {"id": view(page)["id"]}
    tap(page, "Ada, round 1")
    in_dialog(page, 2)
    held = []
    page.route("**/page/preview*", lambda route: held.append(route))
    in_dialog(page, "Save")
    use(page, "navigation.js", "(navigation) => navigation.go('/')")
    button(page, "Play").wait_for()
    eventually(lambda: page.wait_for_timeout(20) or held)[0].continue_()
    eventually(lambda: page.wait_for_timeout(20) or Device(server).look(table)["totals"][0] == 3)
