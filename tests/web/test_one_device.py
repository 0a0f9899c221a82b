import re
from contextlib import ExitStack

import pytest
from playwright.sync_api import expect

from shutthebox.engine.recordfile import load
from shutthebox.host import call
from tests.serving import eventually, plant, serving
from tests.web.player import NO_LONG_TIMERS, answer, button, chalk, play, set_up, tap, view
from tests.web.screens import KEY, SHUT, STUCK, TABLES, TURN


def test_two_taps_make_the_first_throw_and_a_reload_finds_it_again(phone):
    page = phone(reduced_motion="no-preference")
    page.goto("/")
    tap(page, "Play", "Roll")
    expect(page.get_by_role("log")).to_contain_text("You rolled")
    thrown = page.locator(".news").inner_text()
    page.reload()
    expect(page.locator(".news")).to_have_text(thrown)
    page.go_back()
    tap(page, "A game alone")
    assert view(page)["actions"] == 1
    play(page, by="mouse")
    with page.expect_download() as download:
        tap(page, "Menu")
        tap(page, "Download the record")
    assert list(load(download.value.path()).game.totals) == view(page)["totals"]


@pytest.mark.parametrize(
    ("answers", "bots"),
    [
        ([("chips", 5), "One tile: the total", "The open tiles read as one number"], 0),
        (["Best-of", ("rounds", 2), "A box each, and one roll", "The odd tiles"], 0),
        (["Race", ("tiles", 6), "Add or subtract"], 0),
        ([("rounds", 2), "Own pace", "The even tiles"], 0),
        (["Tournament", ("total", 8)], 0),
        (["Long game", ("tiles", 6), "Once the open tiles make 6"], 0),
        ([("tiles", 10), "A box each, and everyone rolls at once"], 1),
    ],
)
def test_each_mode_plays_to_the_end_and_on_to_a_rematch(phone, answers, bots):
    page = phone()
    set_up(page, *answers, bots=bots)
    play(page)
    over = view(page)
    expect(page.locator(".caption")).to_have_text(re.compile(" (won|shared the win) "))
    assert all(re.search(r"\d$", row) for row in chalk(page)), "a name with nothing beside it"
    tap(page, "Rematch")
    page.wait_for_url(lambda url: over["id"] not in url)
    assert (view(page)["rules"], view(page)["chips"]) == (over["rules"], over["chips"])


def test_a_whole_game_by_keyboard(phone):
    page = phone()
    page.goto("/")
    button(page, "Play").wait_for()
    page.keyboard.press("Tab")
    page.keyboard.press("Enter")
    button(page, "Roll").wait_for()
    play(page, by="keyboard")
    expect(page.get_by_role("log")).to_contain_text(view(page)["ending"])


def test_tiles_are_dimmed_chosen_unchosen_flipped_and_undone(at_table):
    page = at_table(TURN)
    expect(button(page, "Tile 5")).to_be_disabled()
    tap(page, 3)
    expect(page.locator(".prompt")).to_have_text("3 + ? = 7")
    expect(button(page, "Tile 7")).to_be_disabled()
    tap(page, 3, 4, 3)
    expect(page.locator(".prompt")).to_have_text("3 + 4 = 7 shut")
    tap(page, "Undo", "Hint")
    expect(button(page, "Tile 7, suggested")).to_be_enabled()
    expect(page.locator(".prompt")).to_contain_text("Shut 7: you win")


def test_a_stuck_player_sees_the_throw_and_the_score_until_the_next_roll(at_table):
    page = at_table(STUCK)
    expect(page.locator(".prompt")).to_have_text(
        "Nothing makes 2. 1 + 5 + 7 + 8 = 21 That is the score. Low is good."
    )
    expect(page.get_by_role("group")).to_have_accessible_name(
        "Ada: Open: 1, 5, 7, 8. Dice: 1 and 1."
    )
    expect(page.locator(".headline")).to_have_text("Ada scored 2121 to beat")


def test_shutting_the_box_is_an_event(at_table):
    page = at_table(SHUT.rpartition(" ")[0], motion="no-preference")
    tap(page, 1, 2, 3, 4)
    expect(page.locator(".confetti")).to_be_attached()
    expect(page.get_by_role("log")).to_contain_text("Ada shut the box!")


def test_real_dice(phone):
    page = phone()
    set_up(page, "With real dice", ("tiles", 6), "The first player listed")
    tap(page, "Die shows 6", "Just one die", 6, "Die shows 5", "Die shows 5", 1, 4, 5)
    tap(page, "Die shows 2", "Undo", "Die shows 1", "Die shows 4", 2, 3)
    expect(page.locator(".caption")).to_have_text("Player 1 won by shutting the box.")


def test_keeping_score(phone):
    page = phone()
    set_up(page, "On a wooden box")
    expect(button(page, "Done")).to_be_disabled()
    tap(page, 1, 2, 9)
    place = button(page, "Done").bounding_box()
    tap(page, "Done")
    expect(page.get_by_role("log")).to_contain_text("Player 1 scored 12.")
    assert button(page, "Done").bounding_box()["x"] == place["x"]
    tap(page, "All shut")
    expect(page.locator(".caption")).to_have_text("Player 2 won by shutting the box.")


def test_real_dice_are_entered_on_the_throwers_own_box(at_table):
    page = at_table(STUCK, dice="real")
    tap(page, "Die shows 4")
    expect(page.get_by_role("group")).to_have_accessible_name(re.compile("^Bo: Open: 1, 2, 3"))


def test_on_a_tablet_each_side_has_its_own_roll(at_table):
    page = at_table(size=(1024, 768), **TABLES["four-sided"] | {"script": ""})
    expect(button(page, "Roll")).to_have_count(4)
    play(page)


def test_names_are_text_and_mute_is_remembered(at_table):
    page = at_table(STUCK, names=["<img src=x>", "$& <b>"])
    tap(page, "Mute")
    page.reload()
    expect(page.get_by_role("heading")).to_have_text("<img src=x> scored 21")
    expect(button(page, "Roll").filter(has_text="$& <b>")).to_be_visible()
    expect(button(page, "Mute")).to_have_attribute("aria-pressed", "true")
    assert page.locator("main img, main b").count() == 0


LOW = "0:4+5 0:9 0:4+4 0:8 0:3+4 0:7"


def test_real_dice_say_when_one_die_may_or_must_be_thrown_and_a_second_face_is_nobodys(at_table):
    expect(at_table(LOW, dice="real").locator(".prompt")).to_have_text("Roll one die or two")
    page = at_table(f"{LOW} 0:1+ 0:1", dice="real", force_one_die=True)
    expect(page.locator(".prompt")).to_have_text("Roll one die only")
    tap(page, "Die shows 1", "Die shows 4")
    expect(page.locator(".prompt")).to_have_text("One die only: 4")
    tap(page, "Just one die")
    expect(page.locator(".prompt")).to_have_text("Make 4")


def test_with_a_box_each_you_choose_your_dice_looking_at_your_own_tiles(at_table):
    script = "0:4+5 0:9 1:4+5 1:9 0:1+1 0:2 1:4+4 1:8 0:1+2 0:3 1:3+4 1:7"
    page = at_table(script, dice="real", order="throws")
    page.clock.install()
    page.clock.pause_at(page.evaluate("Date.now()") / 1000 + 1)
    tap(page, "Die shows 1", "Die shows 1")
    expect(page.locator(".prompt")).to_contain_text("Nothing makes 2.")
    expect(page.locator(".faces")).to_be_hidden()
    page.clock.run_for(3000)
    expect(page.locator(".prompt")).to_have_text("Roll one die or two")
    expect(page.get_by_role("group")).to_have_accessible_name(
        re.compile("^Bo: Open: 1, 2, 3, 4, 5, 6\\.")
    )


def test_at_the_end_the_plate_names_the_winner_over_the_winners_box(at_table):
    page = at_table("0=1", dice="score-only")
    tap(page, 9, "Done")
    expect(page.get_by_role("heading")).to_have_text("Ada wins!")
    assert "Bo" not in page.locator(".plate").text_content()
    expect(page.get_by_role("group")).to_have_accessible_name("★ Ada: Open: 1.")


@pytest.mark.on_both
def test_a_tap_on_the_box_hurries_the_bots_and_then_your_turn_is_plain(
    phone, store, tmp_path, request
):
    page = phone(key=KEY)
    table = {"names": ["highest", "random", "optimal", "Ada"], "players": 4, "shut": "scores-zero"}
    with ExitStack() as stack:
        if request.node.get_closest_marker("app"):  # Its bots wait on the page's timers.
            page.add_init_script(NO_LONG_TIMERS)
            page.goto(store(page, **table))
        else:
            request.getfixturevalue("monkeypatch").setattr(call, "HURRIED", 0)
            server = stack.enter_context(serving(tmp_path, bot_pause=600))
            page.goto(f"{server.address}/t/{plant(tmp_path, KEY, **table)}")
        expect(button(page, "Tap to hurry")).to_be_visible()
        expect(page.locator(".box")).to_have_css("outline-style", "none")
        page.locator(".rack").click(force=True)
        expect(page.get_by_role("heading")).to_have_text("Your turn")
        expect(page.locator(".box")).to_have_css("outline-style", "solid")
        page.close()


def test_the_screen_stays_awake_at_a_table_and_nowhere_else(phone):
    page = phone()
    page.add_init_script("""window.locks = [];
      navigator.wakeLock.request = async () => {
        const lock = new EventTarget();
        lock.release = () => ((lock.gone = true), lock.dispatchEvent(new Event("release")));
        return locks.push(lock) && lock;
      };""")
    held = "locks.map((lock) => !lock.gone)"
    page.goto("/")
    tap(page, "Play", "Roll")
    assert page.evaluate(held) == [True]
    page.evaluate("locks[0].release(); document.dispatchEvent(new Event('visibilitychange'))")
    assert page.evaluate(held) == [False, True]
    tap(page, "Home")
    button(page, "Play").wait_for()
    assert page.evaluate(held) == [False, False]


def test_only_a_flip_that_could_go_on_waits_for_a_confirming_tap(at_table):
    page = at_table("0:5+3", operations="add-subtract")
    prompt = page.locator(".prompt")
    expect(prompt).to_have_text("Make 8 or 2")
    tap(page, 2)
    expect(prompt).to_have_text("5 \u2212 3 = 2, or go on: 2 + ? = 8")
    assert view(page)["actions"] == 1
    tap(page, "Shut 2")
    expect(prompt).to_have_text("5 \u2212 3 = 2 · 2 shut")
    tap(page, "Undo", 2, 6)
    expect(prompt).to_have_text("5 + 3 = 8 · 2 + 6 shut")


def test_a_player_leaves_and_the_points_of_the_others_go_on(at_table):
    page = at_table("0=1 1=2 2=3", players=3, mode="best-of", rounds=5, dice="score-only")
    page.on("dialog", lambda dialog: dialog.accept())
    tap(page, "Menu", "Who's in?")
    page.get_by_role("checkbox", name="Ada").press(" ")
    page.keyboard.press("Escape")
    expect(page.get_by_role("heading")).to_have_text("Bo's turn")
    tap(page, 4, "Done")
    expect(page.get_by_role("heading")).to_have_text("Cy's turn")
    tap(page, 5, "Done")
    eventually(lambda: chalk(page) == ["Ada left 1 1 1", "▸ Bo 2 4 6 1", "Cy 3 5 8 0"])


def test_there_is_no_hint_for_a_forced_move(at_table):
    expect(button(at_table("0:1+2"), "Hint")).to_be_visible()
    page = at_table("0:1+1")
    expect(page.locator(".prompt")).to_have_text("Make 2")
    expect(button(page, "Hint")).to_have_count(0)


def test_with_1_2_and_4_open_space_rolls_one_die(at_table):
    page = at_table(f"{LOW} 0:5+6 0:5,6 0:1+2 0:3", players=1)
    expect(button(page, "Roll")).to_have_class(["brass", "brass usual"])
    page.keyboard.press(" ")
    eventually(lambda: len(view(page)["seats"][0]["dice"]) == 1)


def test_a_child_does_the_sums_and_gran_does_not_and_each_has_a_colour(phone):
    page = phone()
    page.goto("/new")
    answer(page, "With a child", "With real dice")
    page.get_by_role("textbox").first.fill("Mia")
    page.get_by_role("textbox").last.fill("Gran")
    expect(page.get_by_role("switch", checked=True, name=re.compile("Mia|Gran"))).to_have_count(1)
    tap(page, "Start")
    heading, prompt = page.locator("h1"), page.locator(".prompt")
    expect(heading).to_have_text("Mia's turn")
    expect(page.locator(".tile")).to_have_count(6)

    def colour(part):
        return page.locator(part).evaluate("(it) => getComputedStyle(it).backgroundColor")

    tap(page, "Die shows 1", "Die shows 1", 2, "Done", "Die shows 1", "Die shows 1", "No tiles fit")
    expect(heading).to_have_text("Mia scored 19")
    mias, grans = colour(".baize"), colour(".handover")
    tap(page, "Die shows 6", "Die shows 5")
    expect(heading).to_have_text("Gran's turn")
    expect(prompt).to_have_text("Make 11")
    assert mias != grans == colour(".baize")
    tap(page, 5, 6, "Die shows 6", "Die shows 6")
    expect(heading).to_have_text("Gran wins!")
