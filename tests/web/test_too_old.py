import re

import pytest

from shutthebox.server.page import WEB

WITHOUT = "{ const real = CSS.supports; CSS.supports = (it) => !it.includes('%s') && real(it) }"


@pytest.mark.parametrize("ageing", [WITHOUT % "container", WITHOUT % ":has", "delete window.CSS"])
def test_an_older_browser_gets_one_sentence_and_no_game(phone, ageing):
    page, asked = phone(), []
    page.on("request", lambda request: asked.append(request.url))
    page.add_init_script(ageing)
    page.goto("/", wait_until="commit")
    page.get_by_text("needs a newer browser").wait_for()
    page.wait_for_timeout(1000)  # Time for the game to start, if it were going to.
    assert re.fullmatch(r"Shut the Box needs [^.]+\.", page.inner_text("body").strip())
    assert not [url for url in asked if "/page/" in url]


def test_it_is_told_in_its_own_language(phone):
    page = phone(locale="de-DE")
    page.add_init_script("delete window.CSS")
    page.goto("/", wait_until="commit")
    page.locator("[lang=de] main").get_by_text("Browser").wait_for()


def test_the_script_that_says_so_has_no_syntax_newer_than_es5():
    code = re.sub(r'".*?"|/\*.*?\*/|//.*', '""', (WEB / "js/too-old.js").read_text("utf-8"))
    assert not re.findall(r"=>|`|\?[.?]|\.\.\.|,\s*\)|\b(?:const|let|class|import|of)\b", code)
