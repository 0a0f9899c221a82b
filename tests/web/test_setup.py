import re

from playwright.sync_api import expect

from tests.web.player import answer, button, open_table, tap, view


def form(phone, *answers, **options):
    page = phone(**options)
    page.goto("/new")
    answer(page, *answers)
    return page


def started(page):
    tap(page, "Start")
    page.wait_for_url("**/t/*")
    return view(page)


def test_whatever_was_chosen_outlasts_a_change_of_game_and_is_remembered(phone):
    page = form(phone, ("chips", 5), ("tiles", 12), "One or two tiles", "The open tiles read as")
    answer(page, "Race")
    expect(page.locator("form")).to_contain_text("Not used in this game: scored as digits")
    answer(page, "With a child", "Long game", "Best-of")
    rules = started(page)["rules"]
    chosen = {"mode": "best-of", "stake": 5, "tiles": 12, "moves": "two", "scoring": "digits"}
    assert chosen.items() <= rules.items()
    page.goto("/new")
    expect(page.get_by_role("spinbutton", name="chips")).to_have_value("5")
    tap(page, "Back to the usual rules")
    assert started(page)["rules"]["stake"] == 0


def test_a_lobby_that_changes_its_game_keeps_its_stake_and_its_tiles(phone, server):
    page = phone(server.settings.url)
    open_table(page, ("chips", 5), ("tiles", 12), name="Ada")
    assert view(page)["yours"] == [0]
    tap(page, "Change")
    answer(page, "Elimination")
    tap(page, "Done")
    expect(page.locator(".lead")).to_contain_text("Elimination")
    assert {"stake": 5, "tiles": 12}.items() <= view(page)["rules"].items()


def test_start_stays_in_view_and_says_why_it_cannot_be_pressed(phone):
    page = form(phone, "On a wooden box", size=(320, 568))
    start, why = button(page, "Start"), page.get_by_role("status")
    for wrong, words, right in [
        ("A box each, and everyone", "each player must have a whole turn", "A whole turn each"),
        ("Long game", "no score to keep", "Classic"),
        (("tiles", 99), "How many tiles? Give a whole number from 6 to 12", ("tiles", 9)),
    ]:
        answer(page, wrong)
        expect(why).to_contain_text(words)
        expect(start).to_be_disabled()
        expect(start).to_be_in_viewport(ratio=1)
        expect(page.get_by_role("radio", name="On a wooden box")).to_be_checked()
        answer(page, right)
        expect(start).to_be_enabled()
    answer(page, "On this screen", "Long game")
    tap(page, "Remove seat 2")
    expect(why).to_have_text("This game needs 1 more player.")


def test_the_table_that_the_first_release_remembered_is_still_offered(phone):
    page = phone()
    rules = '{"mode": "elimination", "shut": "scores-zero", "stake": 2}'
    players = '[{"name": "Zoë", "bot": ""}, {"name": "", "bot": "random"}]'
    stored = f'{{"rules": {rules}, "players": {players}, "dice": "real"}}'
    page.add_init_script(f"localStorage.table = '{stored}'")
    page.goto("/new")
    expect(page.get_by_role("radio", name="Elimination")).to_be_checked()
    table = started(page)
    assert (table["rules"]["stake"], table["seats"][0]["name"], table["dice"]) == (2, "Zoë", "real")


def test_enter_goes_on_to_the_next_name_and_starts_only_when_all_are_given(phone):
    page = form(phone)
    page.get_by_label("Player 1").focus()
    page.keyboard.type("Ada\n\n")
    expect(button(page, "Start")).to_be_focused()
    page.get_by_label("Player 2").focus()
    page.keyboard.type("Bo\n")
    page.wait_for_url("**/t/*")
    assert [seat["name"] for seat in view(page)["seats"]] == ["Ada", "Bo"]


def test_removing_a_player_leaves_the_others_their_own_names(phone):
    page = form(phone)
    tap(page, "+ Add a player")
    page.keyboard.type("Cy")
    page.get_by_label("Player 1").fill("Ada")
    tap(page, "Remove seat 1")
    names = page.get_by_role("textbox").evaluate_all("(all) => all.map((each) => each.value)")
    assert names == ["", "Cy"]


def test_the_first_tap_after_editing_a_number_counts(phone):
    page = form(phone, ("chips", 3))
    page.get_by_label("Player 2").click()
    expect(page.get_by_label("Player 2")).to_be_focused()
    answer(page, ("rounds", 2))
    assert started(page)["rules"]["rounds"] == 2


def test_a_name_that_cannot_be_seen_is_refused(phone):
    page = form(phone, expected="422")
    page.get_by_label("Player 1").fill("\u3164")
    tap(page, "Start")
    expect(page.get_by_role("alert")).to_contain_text("cannot be seen")


def test_a_house_rule_has_its_example_and_is_offered_only_where_it_applies(phone):
    page = form(phone, "Own pace")
    expect(page.get_by_role("radio", name=re.compile("1, 5 and 9 score 159"))).to_be_visible()
    answer(page, "Tournament")
    expect(page.get_by_role("radio", name="Own pace")).to_have_count(0)
    expect(page.locator("form")).to_contain_text("Not used in this game: own pace")
    assert started(page)["rules"]["order"] == "turns"
