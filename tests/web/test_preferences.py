"""What a browser remembers, in storage that other sites on the same host may share."""

import json

import pytest
from playwright.sync_api import expect

from tests.test_samples import SAMPLES
from tests.web.player import button, tap, view
from tests.web.test_languages import say

KEYS = "language muted facing name names tips seen tonight table practice"
STRANGE = [
    {"a": "Ada", "players": 4, "at": 1e99},
    [7, None],
    {"players": [{"name": "", "bot": "x"}], "rules": {"tiles": 99}, "dice": 1, "preset": "gone"},
]


def with_storage(page, values):
    stored = {key: json.dumps(value) for key, value in values.items()}
    page.add_init_script(
        f"sessionStorage.filled ??= Object.assign(localStorage, {json.dumps(stored)}).length"
    )
    return stored


def test_what_release_1_1_remembered_is_carried_over(phone):
    page = phone()
    with_storage(page, json.loads((SAMPLES / "1.1/browser-preferences.json").read_text("utf-8")))
    page.goto("/new")
    tap(page, say("nl", "Start"))
    expect(button(page, say("nl", "Mute"))).to_have_attribute("aria-pressed", "true")
    seen = view(page)
    assert [each["name"] for each in seen["seats"]] == ["Zoë", "Random bot"]
    assert (seen["rules"]["tiles"], seen["rules"]["rounds"], seen["seats"][0]["sums"]) == (
        10,
        5,
        True,
    )


@pytest.mark.parametrize("value", STRANGE)
def test_no_stored_value_breaks_a_screen_and_a_neighbours_keys_are_left_alone(phone, value):
    page = phone()
    ours = dict.fromkeys((f"shutthebox:{key}" for key in KEYS.split()), value)
    stored = with_storage(page, dict.fromkeys(KEYS.split(), value) | ours)
    page.goto("/")
    tap(page, "Practice")
    page.locator(".puzzle").wait_for()
    page.goto("/new")
    tap(page, "Start", "Roll", "Mute")
    expect(page.locator(".die")).to_have_count(2)
    now = page.evaluate("({ ...localStorage })")
    assert {key: now[key] for key in now if ":" not in key} == {k: stored[k] for k in KEYS.split()}
