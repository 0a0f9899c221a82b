"""The reconciler, on a small screen of its own."""

import pytest

from tests.web.player import use

MOUNT = """async ({ mount, redraw }) => {
  const { h, button } = await import("/static/js/dom.js");
  window.state = { names: ["a", "b", "c"], note: false, presses: 0 };
  const press = () => (state.presses++, new Promise((done) => (window.finish = done)));
  const line = (name) => h("li", { key: name, id: name }, name, h("input"), button("Go", press));
  mount(document.querySelector("main"), () => [
    state.note && h("p", {}, state.note),
    h("ul", {}, state.names.map(line)),
  ]);
  window.change = (changes) => (Object.assign(state, changes), redraw());
  redraw();
}"""


@pytest.fixture
def page(phone):
    page = phone()
    page.goto("/history")
    page.locator("h1").wait_for()
    use(page, "render.js", MOUNT)
    return page


@pytest.mark.parametrize("names", ["abc", "cab", "bca", "cba", "xb", "bx", "axbyc"])
def test_a_keyed_element_keeps_its_focus_its_text_and_its_animation(page, names):
    page.locator("#b input").press_sequentially("hello")
    page.keyboard.press("ArrowLeft")
    page.evaluate("window.moving = b.animate({ opacity: [1, 0] }, 60_000); window.before = b")
    page.evaluate("(names) => change({ names: [...names], note: '<b>new</b>' })", names)
    page.keyboard.type("!")
    assert page.locator("li").evaluate_all("(all) => all.map((e) => e.id).join('')") == names
    assert page.locator("#b input").input_value() == "hell!o"
    assert page.evaluate("before === b && b.getAnimations()[0] === moving")
    assert page.locator("main p").inner_text() == "<b>new</b>"


def test_when_the_focused_element_goes_the_nearest_thing_round_it_has_the_focus(page):
    page.locator("#b input").focus()
    page.evaluate("change({ names: ['a'] })")
    assert page.evaluate("document.activeElement.localName") == "ul"


def test_a_button_takes_no_second_press_until_its_work_is_done(page):
    go = page.locator("#a button")
    for _ in range(2):
        go.dispatch_event("click")
    assert page.evaluate("state.presses") == 1
    page.evaluate("finish()")
    go.dispatch_event("click")
    assert page.evaluate("state.presses") == 2
