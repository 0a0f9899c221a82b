import re

from playwright.sync_api import expect

from tests.web.player import button, more_games, tap, view


def form(phone, **options):
    page = phone(**options)
    page.goto("/new")
    page.get_by_text("House rules", exact=True).click()
    return page


def started(page):
    tap(page, "Start")
    page.wait_for_url("**/t/*")
    return view(page)


def test_a_preset_keeps_the_house_rules_and_says_so(phone):
    page = form(phone)
    page.get_by_label("Stake in chips").fill("3")
    page.get_by_label("A throw flips").select_option("two")
    more_games(page)
    for preset in ("Twelve tiles", "Long game", "Match"):
        page.get_by_role("radio", name=preset).check()
    expect(page.locator(".own-rules")).to_contain_text(": 3")
    rules = started(page)["rules"]
    assert [rules[key] for key in ("stake", "moves", "rounds", "tiles")] == [3, "two", 5, 9]
    page.goto("/new")
    tap(page, "Clear")
    assert started(page)["rules"]["stake"] == 0


def test_the_table_that_the_first_release_remembered_is_still_offered(phone):
    page = phone()
    rules = '{"mode": "elimination", "shut": "scores-zero", "stake": 2}'
    stored = f'{{"rules": {rules}, "players": [{{"name": "Zoë", "bot": ""}}], "dice": "real"}}'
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


def test_the_first_tap_after_editing_a_number_counts(phone):
    page = form(phone)
    page.get_by_label("Stake in chips").fill("3")
    page.get_by_label("Player 2").click()
    expect(page.get_by_label("Player 2")).to_be_focused()
    page.get_by_label("Rounds").fill("2")
    assert started(page)["rules"]["rounds"] == 2


def test_a_name_that_cannot_be_seen_is_refused(phone):
    page = form(phone, expected="422")
    page.get_by_label("Player 1").fill("\u3164")
    tap(page, "Start")
    expect(page.get_by_role("alert")).to_contain_text("cannot be seen")


def test_a_few_games_come_first_and_own_pace_is_offered_only_where_it_applies(phone):
    page = form(phone)
    games = page.get_by_role("group", name="Game").get_by_role("radio")
    expect(games).to_have_count(3)
    expect(games.last).to_have_accessible_description(re.compile("first to shut"))
    page.get_by_label("Order of play").select_option("own-pace")
    more_games(page)
    page.get_by_role("radio", name="Tournament").check()
    expect(page.get_by_label("Order of play")).to_have_value("turns")
    assert started(page)["rules"]["order"] == "turns"
