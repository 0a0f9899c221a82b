"""Review, History and Odds."""

import re

import pytest
from playwright.sync_api import expect

from tests.web.player import answer, button, in_dialog, open_league, tap
from tests.web.screens import GAME, TURN


def test_from_the_end_of_a_game_to_its_review_and_a_mistakes_odds(at_table):
    page = at_table(GAME)
    tap(page, "Review")
    expect(page.locator(".verdict").first).to_contain_text(
        "Ada had unlucky dice. 2 choices could have been better."
    )
    assert "It was better" not in page.inner_text("main")
    tap(page, "Try again")
    in_dialog(page, 8)
    expect(page.get_by_role("dialog")).to_contain_text("Right!")
    page.keyboard.press("Escape")
    expect(page.locator("dialog")).to_have_count(0)
    expect(page.locator(".moment")).to_contain_text("It was better to shut 8")
    page.keyboard.press("ArrowLeft")
    expect(page.locator(".moment")).to_contain_text("Bo rolled 4 + 4 = 8.")
    page.locator(".plot").click(position={"x": 2, "y": 50})
    expect(page.locator(".moment")).to_contain_text("about to begin")
    tap(page, "Show", "See the odds")
    expect(page.get_by_role("dialog").get_by_role("row").nth(1)).to_contain_text("8 ★ best")
    expect(page.get_by_role("dialog")).to_contain_text("1, 3 and 4 · played")
    expect(page.get_by_role("link", name="Explore")).to_have_count(0)


def test_a_lone_players_mistake_leads_on_to_the_explorer(at_table):
    page = at_table("0:4+4 0:1,3,4 0:1+2", players=1)
    tap(page, "Review", "Show the answer", "See the odds", "Explore")
    expect(page.locator("main").get_by_role("status")).to_contain_text("Shut 8:")
    tap(page, 8)
    page.wait_for_url("**open=1,2,3,4,5,6,7,9&roll=4,4*")
    page.reload()
    expect(page.locator("main").get_by_role("status")).to_contain_text("Shut 1 and 7:")
    answer(page, "One point for each")
    page.wait_for_url("**scoring=count&open=1,2,3,4,5,6,7,9&roll=4,4*")
    answer(page, ("tiles", 6))
    page.wait_for_url("**tiles=6&scoring=count&open=1,2,3,4,5,6&*")


@pytest.mark.on_both
def test_a_record_is_opened_for_review_and_a_bad_one_explained(phone, tmp_path):
    page = phone(expected="422")
    page.goto("/history")
    (tmp_path / "bad.json").write_text("{")
    page.get_by_label("Open a file").set_input_files(tmp_path / "bad.json")
    expect(page.locator("main").get_by_role("status")).to_contain_text(
        re.compile("^bad.json: .*line 1")
    )
    page.get_by_label("Open a file").set_input_files("tests/samples/record-v1.json")
    expect(page.locator(".verdict").first).to_contain_text("Where only Zoë's score was kept")
    expect(page.locator(".verdict").last).not_to_contain_text("you")


def test_a_game_is_removed_from_the_history(phone, store):
    page = phone(key="h" * 43)
    store(page, GAME)
    page.goto("/history")
    expect(page.get_by_role("link", name="Bo won")).to_be_visible()
    expect(page.get_by_text("Are the dice fair?")).to_have_count(0)
    open_league(page)
    tap(page, "Ada won 0 of 1")
    expect(page.get_by_role("columnheader", name="Against")).to_be_visible()
    page.goto("/history")
    page.on("dialog", lambda dialog: dialog.accept())
    tap(page, "Remove this game")
    expect(page.locator("main")).to_contain_text("No finished games")


def test_odds_never_shows_one_box_beside_the_figures_of_another(phone):
    page, held = phone(expected="net::ERR"), []
    page.goto("/odds?roll=4,5")
    figures, box = page.get_by_role("table").first, page.get_by_role("group").first
    expect(figures).to_be_visible()
    page.route("**/page/odds*", lambda route: held.append(route))
    tap(page, 9, 8)
    expect(figures).to_be_hidden()
    expect(page.locator("main").get_by_role("status")).to_have_text("Working…")
    for route in held:
        route.abort()
    expect(figures).to_contain_text("9 ★ best")
    expect(box).to_have_accessible_name(re.compile("7, 8, 9\\."))

    held.clear()
    answer(page, ("tiles", 12))
    button(page, "Tile 9").click(force=True)
    page.unroute("**/page/odds*")
    page.wait_for_url("**tiles=12&open=1,2,3,4,5,6,7,8,9,10,11,12&*")
    expect(box).to_have_accessible_name(re.compile("8, 9, 10, 11, 12"))
    tap(page, "Die shows 2")
    expect(figures).to_be_hidden()


@pytest.mark.parametrize("size", [(320, 568), (375, 553)])
def test_on_a_phone_the_answer_is_in_sight_with_the_box_and_the_dice(phone, size):
    page = phone(size=size)
    page.goto("/odds?open=1,2,4,5,7,8&roll=4,5&goal=shut")
    for part in (
        page.locator("main").get_by_role("status"),
        button(page, "Tile 1"),
        button(page, "Die shows 6"),
    ):
        expect(part).to_be_in_viewport(ratio=1)


def saved(page, label):
    with page.expect_download() as download:
        tap(page, label)
    return download.value.path()


@pytest.mark.on_both
def test_a_backup_takes_every_game_to_another_phone_and_twice_doubles_nothing(phone, store):
    old, new = phone(key="o" * 43), phone(key="n" * 43, expected="422")
    store(old, GAME)
    store(old, TURN, players=1)
    open_league(old)
    sheet = saved(old, "Export as CSV").read_bytes()
    old.go_back()
    backup = saved(old, "Back up")
    assert sheet.startswith(b"\xef\xbb\xbfgame,")
    new.goto("/history")
    cut = {"name": "cut.json", "mimeType": "text/plain", "buffer": backup.read_bytes()[:-9]}
    for file, words in [
        (cut, "cut.json: The file is not valid JSON"),
        (backup, "Restored 2 games."),
        (backup, "2 games were here already."),
    ]:
        new.get_by_label("Open a file").set_input_files(file)
        expect(new.locator("main").get_by_role("status")).to_contain_text(words)
    open_league(new)
    assert saved(new, "Export as CSV").read_bytes() == sheet
    new.goto("/")
    tap(new, "A game alone", 3, 4)
    expect(new.locator(".prompt")).to_have_text("3 + 4 = 7 shut")


def test_on_an_iphones_home_screen_a_file_goes_to_the_share_sheet(phone):
    page = phone()
    page.add_init_script("""window.shared = [];
      navigator.standalone = true;
      navigator.canShare = () => true;
      navigator.share = async ({ files }) => {
        if (shared.push(files[0].name) === 1) throw new DOMException("", "NotAllowedError");
      };""")
    page.on("download", lambda _: pytest.fail("A download would trap the app"))
    page.goto("/history")
    tap(page, "Back up", "Ready: tap to save")
    expect(button(page, "Back up")).to_be_visible()
    assert [name[:17] for name in page.evaluate("shared")] == ["shutthebox-backup"] * 2
