"""Real touches, several at once, and keyboards that are not English."""

from playwright.sync_api import expect

from tests.serving import eventually
from tests.web.player import button, tap, view
from tests.web.screens import TABLES

TABLET = TABLES["four-sided"] | {"size": (1024, 650), "touch": True}


def centre(target):
    area = eventually(target.bounding_box)
    return {"x": area["x"] + area["width"] / 2, "y": area["y"] + area["height"] / 2}


class Hand:
    def __init__(self, page):
        self.screen, self.down = page.context.new_cdp_session(page), {}

    def press(self, finger, target):
        self.down[finger] = {"id": finger, **centre(target)}
        self._send("touchStart", self.down.values())

    def lift(self, finger):
        self._send("touchEnd", [self.down.pop(finger)])

    def _send(self, kind, points):
        self.screen.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": list(points)})


def double_tap(page, target, changed):
    """As iOS has it: neither click says that it is a second. The page's clock is given 200 ms."""
    spot, screen = centre(target), page.context.new_cdp_session(page)
    began = page.evaluate("Date.now()") / 1000
    for timestamp in (began, began + 0.2):
        for kind in ("mousePressed", "mouseReleased"):
            click = {"type": kind, "button": "left", "clickCount": 1, "timestamp": timestamp}
            screen.send("Input.dispatchMouseEvent", click | spot)
        expect(changed).to_be_visible()
    page.wait_for_timeout(300)


def test_a_double_tap_does_not_throw_for_the_next_player_or_undo_twice(at_table):
    page = at_table(players=3, first="roll-off")
    double_tap(page, button(page, "Roll"), button(page, "Roll").filter(has_text="Bo"))
    assert view(page)["actions"] == 1
    tap(page, "Roll")
    expect(button(page, "Roll").filter(has_text="Cy")).to_be_visible()
    page = at_table("0=1 1=2", players=3, dice="score-only")
    double_tap(page, button(page, "Undo"), page.get_by_role("heading", name="Bo's turn"))
    assert view(page)["actions"] == 1
    page.goto("/")
    double_tap(page, button(page, "Play"), button(page, "Roll"))
    assert view(page)["actions"] == 0


def test_touches_that_overlap_both_count_and_a_resting_finger_blocks_nobody(at_table):
    page = at_table(**TABLET | {"script": ""})
    hand = Hand(page)
    rolls = [
        page.locator(".side").nth(seat).get_by_role("button", name="Roll") for seat in range(4)
    ]
    expect(page.get_by_role("heading")).to_have_text("Everyone plays")
    hand.press(0, rolls[0])
    hand.press(1, rolls[1])
    hand.lift(0)
    hand.lift(1)
    eventually(lambda: view(page)["actions"] == 2)
    hand.press(0, rolls[3])
    hand.press(1, rolls[2])
    hand.lift(1)
    eventually(lambda: view(page)["actions"] == 3)
    page.wait_for_timeout(1100)
    hand.lift(0)
    page.wait_for_timeout(200)
    assert [bool(seat["dice"]) for seat in view(page)["seats"]] == [True, True, True, False]


def test_one_players_undo_leaves_the_tiles_that_another_has_chosen(at_table):
    page = at_table(**TABLET)
    third = page.locator(".side").nth(2)
    third.get_by_role("button", name="Tile 6").tap()
    button(page.locator(".side").nth(3), "Undo").tap()
    expect(page.locator(".side").nth(3).locator(".prompt")).to_have_text("Make 4")
    expect(third.locator(".prompt")).to_have_text("6 + ? = 10")


def test_every_side_names_the_winner_of_the_roll_off(at_table):
    page = at_table(**TABLET | {"script": "0:1+1 1:2+2 2:6+6 3:1+2", "first": "roll-off"})
    expect(page.locator(".prompt")).to_have_text(["Cy starts!"] * 4)


def test_keys_go_by_their_place_on_a_french_or_german_keyboard(at_table):
    page = at_table("0:6+6", tiles=12)
    keyboard = page.context.new_cdp_session(page)
    for key, code, tile in [
        ("(", "Digit5", 5),
        ("-", "Digit6", 6),
        ("à", "Digit0", 10),
        (")", "Minus", 11),
        ("5", "Numpad5", 5),
        ("-", "Slash", 11),
    ]:
        for pressed in ("true", "false"):
            keyboard.send("Input.dispatchKeyEvent", {"type": "keyDown", "key": key, "code": code})
            expect(button(page, f"Tile {tile}")).to_have_attribute("aria-pressed", pressed)


def test_however_a_dialog_is_closed_space_then_throws(at_table):
    page = at_table(players=4, first="roll-off")
    for name, close in {
        "Ada": lambda: page.mouse.click(3, 835),
        "Bo": lambda: page.keyboard.press("Escape"),
        "Cy": lambda: tap(page, "Close"),
    }.items():
        button(page, "How to play").press("Enter")
        page.get_by_role("dialog").click(position={"x": 8, "y": 30})
        expect(page.get_by_role("dialog")).to_be_visible()
        close()
        expect(page.locator("dialog")).to_have_count(0)
        page.keyboard.press(" ")
        expect(page.locator(".news")).to_contain_text(f"{name} rolled")


def test_play_pressed_again_while_the_table_is_on_its_way_makes_no_second_game(phone):
    page, held, made = phone(), [], []
    page.route("**/page/look?*", lambda route: held.append(route), times=1)
    page.on("request", lambda request: "/make?" in request.url and made.append(request.url))
    page.goto("/")
    play = button(page, "Play").element_handle()
    play.click()
    eventually(lambda: page.wait_for_timeout(10) or held)
    play.evaluate("(control) => control.click()")
    held[0].continue_()
    expect(button(page, "Roll")).to_be_visible()
    assert len(made) == 1
