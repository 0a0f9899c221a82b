"""A club over a season, and two classes, as their scorers and their teacher would run them."""

import csv
from collections import Counter, defaultdict
from datetime import date, timedelta

import pytest
from playwright.sync_api import expect

from shutthebox import loads
from tests.serving import Device
from tests.web.player import (
    COPY,
    add,
    answer,
    button,
    in_dialog,
    open_league,
    play,
    tap,
    type_scores,
    use,
    view,
)

pytestmark = pytest.mark.several_phones

SAME_AS = {"Rob": "Bob", "Robert": "Bob", "ada": "Ada"}


def league(page):
    rows = page.locator(".page > section .league tbody tr")
    rows.first.wait_for()
    return [row.replace("\u2212", "-").split() for row in rows.all_inner_texts()]


def recount(records):
    """Each player's games, wins, average turn, shut boxes and chips."""
    sums = defaultdict(Counter)
    for game in (loads(each).game for each in records):
        for seat, (name, own) in enumerate(zip(game.players, game.seats, strict=True)):
            counts = {
                "games": 1,
                "won": seat in game.winners,
                "total": own.total,
                "turns": own.turns,
            }
            sums[SAME_AS.get(name, name)].update(counts, shuts=own.shuts, chips=own.chips)
    return {
        name: pytest.approx(
            [e["games"], e["won"], e["total"] / e["turns"], e["shuts"], e["chips"]], abs=0.051
        )
        for name, e in sums.items()
    }


def test_a_clubs_season_over_three_evenings_and_two_phones_equals_a_recount(phone):
    ada, cy, records = phone(), phone(), []

    def game(page, *scores):
        type_scores(page, *scores)
        ask = "({ call }, id) => call('record', { id })"
        records.append(use(page, "transport.js", ask, view(page)["id"]))

    def first_evening(page, *names):
        page.on("dialog", lambda dialog: dialog.accept())
        page.goto("/new")
        answer(page, "On a wooden box", ("chips", 2))
        tap(page, "+ Add a player", "+ Add a player")
        for number, name in enumerate(names, 1):
            page.get_by_label(f"Player {number}").fill(name)
        tap(page, "Start")

    # Nobody is asked anything on the first evening. Cy starts, and then passes the start on.
    first_evening(ada, "Ada", "Bob", "Cy", "Di")
    tap(ada, "Cy starts")
    expect(ada.locator("h1")).to_have_text("Cy's turn")
    game(ada, 15, 7, 20, 9)
    tap(ada, "Rematch")
    expect(ada.locator("h1")).to_have_text("Di's turn")
    game(ada, 12, 30, 0)
    open_league(ada)
    tap(ada, "Give it a name")
    ada.get_by_role("textbox", name="Name of the group").fill("Friday club")
    in_dialog(ada, "Save")

    # Cy keeps the second on his own phone, under other names, and sends it.
    first_evening(cy, "ada", "Rob", "Cy", "Di")
    game(cy, 4, 3, 22, 8)
    open_league(cy)
    tap(cy, f"{date.today():%A}")
    in_dialog(cy, "Send this evening")
    cy.evaluate(f"() => {{ {COPY} }}")
    in_dialog(cy, "Share a link")
    for said in ("1 game was added.", "It was here already."):
        ada.get_by_label("Been sent a link?").fill(cy.evaluate("copied"))
        tap(ada, "Open")
        if "added" in said:
            ada.get_by_label("Who is Rob?").select_option("Bob")
        tap(ada, "Add it")
        expect(ada.locator(".lead")).to_have_text(said)
        tap(ada, "See the league")

    # The third was on paper, with Robert in place of Bob. It is two taps from the first screen.
    tap(ada, "Home", "Friday club", "Enter an evening from paper")
    ada.get_by_label("When was it played?").fill(str(date.today() - timedelta(days=40)))
    in_dialog(ada, "Enter its scores")
    ada.get_by_role("checkbox", name="Bob").click()
    add(ada, "Robert")
    tap(ada, "Start")
    game(ada, 11, 25, 6, 5)
    tap(ada, "League", "Robert won")
    in_dialog(ada, "Same person as")
    ada.get_by_label("Robert is the same person as").select_option("Bob")
    expect(ada.get_by_role("dialog").last).to_contain_text("who will then have won 3 of 4")
    in_dialog(ada, "Join them")
    expect(button(ada, "Robert won")).to_be_hidden()

    tap(ada, "Close the season")
    expect(button(ada, "Reopen this season")).to_be_visible()
    shown = {name.title(): list(map(float, figures)) for _, name, *figures in league(ada)}
    assert shown == recount(records)
    month = f"{date.today() - timedelta(days=40):%B %Y}"
    ada.get_by_label("Period").select_option(label=month)
    expect(ada.locator(".league tbody tr").first).to_contain_text("Bob11")
    tap(ada, "Home", "Friday club", "New evening")
    expect(ada.locator(".roster :checked")).to_have_count(4)
    expect(ada.locator(".lead")).to_have_text("Classic · for 2 chips")


def test_two_classes_keep_their_sams_apart_and_a_rude_name_out(phone, server):
    teacher, tablet, spare = phone(size=(1024, 768)), phone(), phone()
    teacher.on("dialog", lambda dialog: dialog.accept())
    scores = {}
    for name in ("4A", "4B"):
        teacher.goto("/new")
        answer(teacher, "A class", ("rounds", 1))
        teacher.get_by_label("Name of the class").fill(name)
        tap(teacher, "Start")
        teacher.locator(".lobby").wait_for()
        tablet.goto(teacher.url)
        expect(tablet.get_by_label("Your name")).to_have_value("")
        add(tablet, "Sam", "Your name")
        pest, lobby = Device(server), view(teacher)
        Device(server).send(lobby, "seats", name=f"Jo {name}")
        tap(teacher, "Start")

        # A rude name is removed, and its next waits unseen. Sam's tablet dies, and he is put back.
        pest.send(lobby, "seats", name="Rude")
        tap(teacher, "Menu", "Who's in?")
        teacher.get_by_role("checkbox", name="Rude").click()
        expect(teacher.locator(".wall > li")).to_have_count(2)
        in_dialog(teacher, "Close")
        pest.send(lobby, "seats", name="Ruder")
        spare.goto(teacher.url)
        add(spare, "sam", "Your name")
        expect(spare.locator(".lead")).to_contain_text("Welcome back")
        tap(teacher, "2 are waiting")
        assert "Rude" not in teacher.inner_text("main")
        in_dialog(teacher, "Give their seat back", "Close")
        spare.locator(".side").wait_for()
        while view(spare)["to_move"]:
            play(spare, most=1)
        scores[name] = view(spare)["totals"][0]
        tap(teacher, "End the game")
    tap(spare, "Review")
    expect(spare.locator("h1")).to_have_text("How did you do?")

    for name, score in scores.items():
        tap(teacher, "Home")
        teacher.get_by_role("link", name=name, exact=True).click()
        assert [(row[-4], float(row[-2])) for row in league(teacher) if "Sam" in row] == [
            ("1", score)
        ]
        tap(teacher, "2 pupils")
        day = f"{date.today():%A, %B} {date.today().day}, {date.today().year}"
        expect(teacher.locator(".lead")).to_contain_text(f"{name} · {day} · Game 1")
        with teacher.expect_download() as download:
            tap(teacher, "Export as CSV")
        assert download.value.suggested_filename == f"shutthebox-{name}-{date.today()}-Game-1.csv"
        rows = list(csv.DictReader(download.value.path().read_text("utf-8-sig").splitlines()))
        assert [(row["class"], row["name"]) for row in rows] == [
            (f'="{name}"', e) for e in ("Sam", f"Jo {name}")
        ]
