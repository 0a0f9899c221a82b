"""Choosing a language. Every screen is gone through in `test_access.py`."""

import csv
import re
from datetime import datetime, timedelta
from functools import cache
from zoneinfo import ZoneInfo

import pytest
from babel.messages.pofile import read_po
from playwright.sync_api import expect

from shutthebox.text.catalogue import FOLDER
from tests.serving import Device, serving
from tests.web.player import COPY, open_league, play, tap, use
from tests.web.screens import GAME
from tools.catalogue import PACKAGE, TEMPLATE, read

SPANISH = PACKAGE / "web/catalogues/es.json"


@cache
def say(language, english):
    if language == "en":
        return english
    with (FOLDER / f"{language}.po").open("rb") as file:
        return read_po(file)[english].string


@pytest.mark.on_both
def test_the_browser_chooses_and_the_menu_changes_it_in_the_middle_of_a_game(phone):
    page, fetched = phone(locale="de-AT"), []
    page.on("request", lambda each: fetched.extend(re.findall(r"catalogues/(\w+)", each.url)))
    page.goto("/")
    tap(page, say("de", "Play"), say("de", "Roll"))
    expect(page.get_by_role("log")).to_contain_text("Du ")
    expect(page.locator("html")).to_have_attribute("lang", "de")
    tap(page, say("de", "Menu"))
    page.get_by_label(say("de", "Language")).select_option(label="Français")
    expect(page.locator("h1")).to_have_text(say("fr", "Your turn"))
    expect(page.locator("html")).to_have_attribute("lang", "fr")
    tap(page, say("fr", "Menu"))
    page.get_by_label(say("fr", "Language")).select_option(label="English")
    expect(page.locator(".news")).to_contain_text("You rolled")
    play(page)
    assert fetched == ["de", "fr"]


def test_at_one_table_each_phone_has_its_own_language_and_its_own_name_for_a_bot(phone, server):
    table = Device(server).make("Ada", "random", dice="real")
    for language, locale in [("nl", "nl-BE"), ("es", "es-ES"), ("en", "pl")]:
        page = phone(locale=locale)
        page.goto(f"/t/{table['id']}")
        bot = say(language, "Easy bot")
        expect(page.locator(".wall li").last).to_contain_text(bot)


def exported(page, language):
    open_league(page, say(language, "League"))
    with page.expect_download() as saved:
        tap(page, say(language, "Export as CSV"))
    data = saved.value.path().read_bytes()
    assert data.startswith(b"\xef\xbb\xbf")
    return data.decode("utf-8-sig").splitlines()


@pytest.mark.parametrize(
    ("locale", "language", "cost"),
    [("de-DE", "de", r';"0,\d+";$'), ("es-MX", "es", r",0\.\d+,$"), ("pt-BR", "en", r';"0,\d+";$')],
)
def test_the_history_is_exported_for_that_regions_spreadsheet(phone, store, locale, language, cost):
    page = phone(key=locale[0] * 43, locale=locale, timezone_id="Pacific/Auckland")
    store(page, GAME)
    head, first, _ = exported(page, language)
    assert head.split(cost[0])[4] == say(language, "name")
    assert re.search(cost, first)
    finished = datetime.strptime(first.split(cost[0])[1], "%Y-%m-%d %H:%M:%S")
    there = datetime.now(ZoneInfo("Pacific/Auckland")).replace(tzinfo=None)
    assert abs(finished - there) < timedelta(minutes=5)


def test_names_stay_text_in_the_export_and_in_the_leagues_copy(phone, store):
    names = ["=1+1", 'Zoë, "Z"', "007", "May 5", "Player 2", "Bo\n1. Cy\x1b[2J"]
    page = phone(key="n" * 43)
    store(page, " ".join(f"{n}={n + 1}" for n in range(6)), players=6, names=names)
    cells = [row["name"] for row in csv.DictReader(exported(page, "en"))]
    spelt_out = r"Bo\u000a1. Cy\u001b[2J"
    assert cells == ["'=1+1", 'Zoë, "Z"', '="007"', '="May 5"', "Player 2", spelt_out]
    page.evaluate(f"() => {{ {COPY} }}")
    tap(page, "Copy as text")
    _, *lines, _ = page.evaluate("copied").split("\n")
    assert (len(lines), sum(spelt_out in line for line in lines)) == (6, 1)


@pytest.mark.parametrize(("locale", "mark"), [("es-MX", "."), ("es-ES", ",")])
def test_the_pages_numbers_and_the_coachs_follow_the_readers_region(phone, locale, mark):
    page = phone(locale=locale)
    page.goto("/odds")
    expect(page.locator(".answer")).to_contain_text(f"11{mark}0")
    expect(page.locator(".slate table").first).to_contain_text(f"9{mark}67")


def test_french_spaces_the_colon_after_a_name_and_a_count_of_one_is_singular(phone, store):
    page = phone(key="r" * 43, locale="fr-FR")
    page.goto(f"{store(page, GAME)}/review")
    assert page.locator(".moment .quiet").text_content().startswith("Ada\xa0: ")
    words = "({ tn }, count) => tn('Mistakes cost {count} roll a game ({title}).', '', { count })"
    said = [use(page, "text.js", words, count).split()[3:5] for count in (1, 1.5, 2.25)]
    assert said == [["1", "lancer"], ["1,5", "lancer"], ["2,25", "lancers"]]


def test_scores_by_digits_are_all_written_in_full(phone):
    page = phone(locale="es-ES")
    page.goto("/odds?scoring=digits&tiles=11")
    expect(page.locator(".slate table").first).to_contain_text(re.compile(r"\d\.\d{3}\.\d{3},\d\d"))


def test_a_language_for_one_region_is_chosen_listed_and_spoken(phone, another_language, tmp_path):
    another_language(read(TEMPLATE.with_name("es.po")), "pt_BR")
    with serving(tmp_path / "data") as server:
        page = phone(server.address, locale="pt-PT")
        page.route("**/catalogues/pt-BR.json", lambda route: route.fulfill(path=SPANISH))
        page.goto("/")
        tap(page, say("es", "Play"), say("es", "Roll"))
        expect(page.locator(".news")).to_contain_text(say("es", "You rolled {dice}.")[:6])
        tap(page, say("es", "Menu"))
        expect(page.get_by_role("option", selected=True)).to_have_text("Português (Brasil)")
        page.close()


def test_a_catalogue_that_does_not_arrive_leaves_the_page_in_english(phone):
    page = phone(locale="de", expected="ERR_FAILED")
    page.route("**/catalogues/*", lambda route: route.abort())
    page.goto("/")
    tap(page, "Play")
    expect(page.locator("html")).to_have_attribute("lang", "en")
