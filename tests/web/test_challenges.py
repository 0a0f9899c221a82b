"""Playing by a link, from the page."""

from io import BytesIO

import pytest
import zxingcpp
from PIL import Image
from playwright.sync_api import expect

from shutthebox.table.formats import link as links
from tests.host.test_challenges import play as play_at_the_host
from tests.host.test_challenges import take_up
from tests.phones import Phone
from tests.serving import Device
from tests.web.player import COPY, answer, button, play, tap, view
from tests.web.screens import KEY
from tests.web.test_lesson import do_sums


def share(page, name=None):
    """Gives the message that Share copies."""
    page.evaluate(f"() => {{ window.copied = ''; {COPY} }}")
    if name:
        page.get_by_label("Your name").fill(name)
    tap(page, "Share")
    return page.wait_for_function("() => copied").json_value()


def scanned(page):
    """Reads the QR code on the screen, as a camera would."""
    code = page.locator(".qr[aria-busy=false]").last
    code.wait_for(timeout=60_000)
    [found] = zxingcpp.read_barcodes(
        Image.open(BytesIO(code.screenshot())), zxingcpp.BarcodeFormat.QRCode
    )
    return found.text


def standings(page):
    page.locator(".standings").wait_for(timeout=60_000)
    return [" ".join(row.split()) for row in page.locator(".standings tr").all_inner_texts()]


def take_part(page, link, name):
    page.goto(link)
    page.locator(".invited").wait_for()
    tap(page, "Play")
    button(page, "Roll").wait_for()
    play(page)
    return share(page, name).split()[-1]


@pytest.mark.on_both
@pytest.mark.several_phones
def test_three_phones_pass_their_links_round_and_end_with_the_same_table(phone, site, request):
    in_the_app = request.node.get_closest_marker("app")
    address = site.address if in_the_app else site.settings.url
    ada, bo, cy = pages = [phone(address, "net::ERR|fetching the script") for _ in range(3)]
    if in_the_app:
        cy.goto("/")
        expect(cy.locator(".footnote")).to_contain_text("Ready to play offline", timeout=90_000)
        cy.context.set_offline(True)
    ada.goto("/")
    tap(ada, "Challenge a friend")
    ada.get_by_role("spinbutton", name="rounds").fill("2", timeout=60_000)
    tap(ada, "Play", "Send the link")
    unplayed = share(ada, "<b>Ada</b>").split()[-1]
    ada.keyboard.press("Escape")
    from_cy = take_part(cy, unplayed, "Bo")
    play(ada)
    from_ada = share(ada).split()[-1]
    from_bo = take_part(bo, from_ada, "Bo")
    assert "#/c/" in from_bo
    for page, order in [
        (ada, [from_cy, from_bo]),
        (bo, [from_cy]),
        (cy, [from_bo, from_ada, from_bo]),
    ]:
        for link in order:
            page.goto("about:blank")
            page.goto(link)
            page.locator(".card").wait_for(timeout=60_000)
    for page in pages:
        expect(page.locator(".standings tbody tr")).to_have_count(3)
    one, *others = map(standings, pages)
    assert others == [one, one]
    assert all(any(name in row for row in one) for name in ("<b>Ada</b>", "Bo 2"))
    expect(ada.locator(".rivalry")).to_have_count(2, timeout=60_000)


def test_a_pasted_message_opens_and_each_round_shows_how_the_other_did(phone):
    ada = Phone()
    hers = play_at_the_host(ada, ada.ask("challenge", rules={"rounds": 2}))
    page = phone()
    page.goto("/challenge")
    message = f"Beat me! https://elsewhere.example/#/c/{ada.at(hers, 'share', name='Ada')}."
    page.get_by_label("Paste it here").fill(message)
    tap(page, "Open")
    expect(page.locator(".invited h2")).to_have_text("Ada challenges you!")
    tap(page, "Play")
    hers_so_far = page.locator(".scores li").last
    expect(hers_so_far).to_have_text("Ada\u2013")
    while view(page)["seats"][0]["turns"] == 0:
        play(page, most=1)
    expect(page.locator(".news")).to_have_text(f"With the same dice: Ada {hers['sheet'][0][0]}")
    play(page)
    share(page, "Bp")
    tap(page, "Bp: change the name")
    reply = share(page, "Bo")
    assert "Open the link to compare" in reply
    assert links.loads(reply.split("#/c/")[1]).challenge.asker == "Bo"
    first = page.url
    tap(page, "Play again")
    page.wait_for_url(lambda url: url != first)
    expect(button(page, "Send the link")).to_be_visible()
    assert view(page)["rules"] == hers["rules"]


@pytest.mark.on_both
def test_a_link_that_is_cut_short_says_so_and_leaves_nothing_behind(phone, site):
    ada = Phone()
    link = ada.at(ada.ask("challenge", rules={}), "share", name="Ada")
    page = phone(expected="422")
    page.goto(f"{site.address.rstrip('/')}/#/c/{link[:-2]}")
    expect(page.locator(".lead")).to_contain_text("This link is cut short", timeout=60_000)
    tap(page, "To the first screen")
    button(page, "Play").wait_for()
    expect(page.get_by_text("Unfinished games")).to_have_count(0)


def test_eight_players_with_the_longest_names_fit_a_qr_code_that_scans(phone, site):
    ada = Phone()
    rules = {"rounds": 10, "tiles": 12, "operations": "add-subtract-multiply"}
    link = ada.at(ada.ask("challenge", rules=rules), "share", name="Ada")
    for number in range(7):
        link = take_up(link, f"{number}{'é' * 39}", -1)[2]
    last = Device(site, KEY)
    table = play_at_the_host(last, last.ask("open_link", text=link))
    page = phone(key=KEY, device_scale_factor=2)
    page.goto(f"/t/{table['id']}")
    page.get_by_label("Your name").fill("ß" * 40)
    tap(page, "QR code")
    assert len(links.loads(scanned(page)).challenge.others) == 8


@pytest.mark.app
def test_a_teacher_with_no_server_hands_a_game_out_and_scans_the_results(phone):
    teacher, tablet = (phone(size=(768, 1024), device_scale_factor=1) for _ in range(2))
    teacher.goto("/challenge?for=class")
    teacher.get_by_role("spinbutton").first.wait_for(timeout=60_000)
    answer(teacher, ("rounds", 1), ("tiles", 6))
    tap(teacher, "Hand it out")
    tablet.goto(scanned(teacher))
    for name in ("Sam", "Kit"):
        tap(tablet, "Play")
        do_sums(tablet)
        expect(tablet.get_by_label("Your name")).to_be_empty()
        tablet.get_by_label("Your name").fill(name)
        tap(tablet, "Done")
        teacher.goto(result := scanned(tablet))
        expect(teacher.locator(".collected li").first).to_have_text(name)
        expect(teacher.get_by_text("in another browser")).to_have_count(0)
        tablet.once("dialog", lambda question: question.accept())
        tap(tablet, "Next pupil")
    tap(teacher, "Results")
    expect(teacher.get_by_role("heading", name="2 turns")).to_be_visible(timeout=60_000)
    expect(teacher.get_by_role("link", name="Kit")).to_be_visible()
    tones = "(keys) => keys.map((key) => getComputedStyle(key).getPropertyValue('--tone'))"
    assert len({*teacher.locator(".legend").last.locator("svg").evaluate_all(tones)} - {""}) == 5
    tap(teacher, "Home")
    expect(teacher.get_by_role("link", name="Today's lesson", exact=True)).to_be_visible()
    spare = phone()
    spare.goto(result)
    expect(spare.get_by_text("in another browser")).to_be_visible(timeout=60_000)
