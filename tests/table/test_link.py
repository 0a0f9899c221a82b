"""A challenge's link, as a stored format."""

import re
from dataclasses import replace
from functools import cache
from hashlib import sha256
from random import Random

import pytest

from shutthebox import InvalidRecord, Record, Roll, Rules
from shutthebox.engine import box
from shutthebox.engine.actions import Flip
from shutthebox.engine.dice import THROWS
from shutthebox.engine.rules import OPTIONS
from shutthebox.table.challenge import (
    MOST_ROUNDS,
    OPTIONS_ALONE,
    USUAL_RULES,
    Attempt,
    Challenge,
    Link,
    choices_in,
    dice,
    in_digits,
    played_out,
)
from shutthebox.table.formats import link as links

SEED = "Abc123xyz0"


def played(rules, rng):
    record, nth = Record.new(["Anyone"], rules), 0
    while not (game := record.game).over:
        if game.flips(0):
            record = record.play(Flip(0, rng.choice(game.flips(0))))
        else:
            nth = nth + 1 if game.mid_turn(0) else 1
            record = record.play(Roll(0, dice(SEED, game.round, nth, rng.choice(game.throws(0)))))
    return record


def link_with(*names, rules=USUAL_RULES):
    rng = Random(0)
    others = {
        f"mark{n:02}": Attempt(choices_in(played(rules, rng)), e) for n, e in enumerate(names)
    }
    return Link(rules, Challenge(SEED, asker=names[0], others=others), "mark00")


def resealed(body):
    return f"{body}/{sha256(body.encode()).hexdigest()[:8]}"


def test_the_dice_are_those_that_the_manual_gives():
    x = int.from_bytes(sha256(f"{SEED}/2/3".encode()).digest())
    assert (dice(SEED, 2, 3, 2), dice(SEED, 2, 3, 1)) == ((x % 6 + 1, x // 6 % 6 + 1), (x % 6 + 1,))


def test_every_rule_that_one_player_can_use_goes_in_a_link_and_its_choices_come_back():
    alone = {name for name, each in OPTIONS.items() if not each.needs_rivals}
    assert alone - set(OPTIONS_ALONE) == {"mode", "limit", "doubles"}  # of games for two or more
    rng = Random(1)
    for name in set(OPTIONS_ALONE) - {"rounds"}:
        for value in OPTIONS[name].values:
            rules = replace(USUAL_RULES, **{name: value})
            record = played(rules, rng)
            assert played_out(rules, SEED, choices_in(record)).actions == record.actions
            link = link_with("Ada", "Zoë 🎲", rules=rules)
            assert links.loads(links.dumps(link)) == link


def test_one_player_adds_at_most_120_characters_under_any_rules():
    """A game's number is below the product of its numbers of options, so this finds the most."""
    rules = Rules(tiles=12, operations="add-subtract-multiply")

    @cache
    def most(open_):
        throws = box.dice_allowed(rules, open_)
        fits = [box.flips(rules, open_, dice) for count in throws for dice in THROWS[count]]
        after = (len(flips) * most(box.without(open_, each)) for flips in fits for each in flips)
        return len(throws) * max(after, default=1)

    choices = in_digits(most(box.full_box(rules)) ** MOST_ROUNDS)
    alone = link_with("Ada")
    longest = {**alone.challenge.others, "mark01": Attempt(choices, "\U0010ffff" * 40, 9)}
    two = replace(alone, challenge=replace(alone.challenge, others=longest))
    assert len(choices) <= 100
    assert len(links.dumps(two)) - len(links.dumps(alone)) <= 120


def test_a_long_name_is_cut_between_letters():
    [cut] = links.loads(links.dumps(link_with("🎲" * 40))).challenge.others.values()
    assert re.fullmatch("🎲{15,}…", cut.name)


@pytest.mark.parametrize(
    "wrapped",
    [
        "{}",
        "Beat me: https://a.b/#/c/{}.",
        "(https://a.b/x/#/c/{})",
        "<https://a.b/#/c/{}>!",
        "{}\nBo",
    ],
)
def test_it_survives_a_chat_apps_punctuation(wrapped):
    link = link_with("_Ada_", "*Bo* ~x~")
    text = links.dumps(link)
    assert re.fullmatch(r"[0-9A-Za-z]+([./-][0-9A-Za-z]+)+", text)
    assert links.loads(wrapped.format(text)) == link
    assert links.loads(wrapped.format(f"{text[:30]}\r\n{text[30:]}")) == link


def test_every_cut_and_every_changed_character_is_refused_and_named():
    text = links.dumps(link_with("Ada", "Bo"))
    for length in range(2, len(text)):
        with pytest.raises(InvalidRecord, match="cut short"):
            links.loads(text[:length])
    for place in range(2, len(text)):
        with pytest.raises(InvalidRecord, match=r"damaged|cut short"):
            links.loads(text[:place] + ("1" if text[place] == "0" else "0") + text[place + 1 :])


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("https://example.org/", "not a link to a challenge"),
        (resealed(f"2.{SEED}.5"), "newer"),
        (resealed(f"1.{SEED}.5" + ".mark00a-0" * 41), "too large"),
        ("1." + "a" * 100_000, "too large"),
        (resealed(f"1.{SEED}.11"), "damaged"),
        (resealed(f"1.{SEED}.5t9"), "damaged"),
        (resealed("1.2026-13-01.5"), "damaged"),
        (resealed("1.2026-12-25.3"), "damaged"),
        (resealed(f"1.{SEED}.5.mark0013-" + "Z" * 40), "damaged"),  # more choices than it had
        (resealed(f"1.{SEED}.5.mark00w-0"), "damaged"),  # a name that is only a space
    ],
)
def test_a_link_that_cannot_be_taken_in_says_why(text, cause):
    with pytest.raises(InvalidRecord, match=cause):
        links.loads(text)
