"""A challenge as the end of an address. It is a stored format, and `docs/library.md` sets it out.

    VERSION.SEED.RULES.PERSON.PERSON/CHECK

It has only letters and digits between its dots and hyphens, and ends in a letter or digit, so that
no chat app takes a part of it for punctuation. The app's `quick/link.js` reads its first three
fields too.
"""

import re
from dataclasses import replace
from hashlib import sha256

from shutthebox.engine.errors import InvalidRecord, ShutTheBoxError
from shutthebox.engine.modes.mode import MAX_PLAYERS
from shutthebox.engine.options import Value
from shutthebox.engine.players import check_newcomer
from shutthebox.engine.rules import Rules
from shutthebox.table import daily
from shutthebox.table.challenge import (
    MARK,
    MARK_LENGTH,
    SEED,
    USUAL_RULES,
    Attempt,
    Challenge,
    Link,
    check_rules,
    from_digits,
    in_digits,
    played_out,
)
from shutthebox.text.message import t

VERSION = 1
A_PLAYERS_SHARE = 120  # characters, at most
LONGEST = 100 + A_PLAYERS_SHARE * MAX_PLAYERS

# A rule that differs from `USUAL_RULES` is written as its letter and the index of its value here.
# Old links depend on these, so add letters and values only at the end.
_RULES: dict[str, tuple[str, tuple[Value, ...]]] = {
    "t": ("tiles", (6, 7, 8, 9, 10, 11, 12)),
    "b": ("start", ("all", "three-down", "odds", "evens")),
    "d": ("one_die", ("high-shut", "under-six", "six-or-less", "never")),
    "f": ("force_one_die", (False, True)),
    "m": ("moves", ("any", "two", "three", "faces", "single")),
    "o": ("operations", ("add", "add-subtract", "add-subtract-multiply")),
    "s": ("scoring", ("sum", "digits", "count")),
    "w": ("shut", ("scores-zero", "wins")),
}
_FOR_CLASS, _OWN_DICE, _SUMS = "C", "D", "S"

_START = re.compile(r"(?:^|/c/)([0-9]{1,4})\.")
_WHOLE = re.compile(r"([0-9A-Za-z.-]*)/([0-9a-f]{8})")
_RULES_FIELD = re.compile(r"([0-9]{1,2})((?:[a-z][0-9])*)(C?D?S?)")
_PERSON = re.compile(rf"({MARK})(\w{{1,113}})(?:-(\w{{1,100}})(?:-(\w))?)?")

NEWER = t("This link is from a newer Shut the Box: update it, and try again")
CUT_SHORT = t("This link is cut short: ask for it to be sent again")
DAMAGED = t("This link is damaged: ask for it to be sent again")
_TOO_LARGE = t("This link is too large: a challenge is for {most} players", most=MAX_PLAYERS)


def dumps(link: Link) -> str:
    challenge = link.challenge
    people = [_person(mark, each) for mark, each in challenge.others.items()]
    if link.sender and link.sender not in challenge.others:
        people.insert(0, _person(link.sender, Attempt("", challenge.asker)))
    people.sort(key=lambda each: each[:MARK_LENGTH] != link.sender)
    body = ".".join([str(VERSION), challenge.seed, _rules_field(link), *people])
    return f"{body}/{check_of(body)}"


def check_of(body: str) -> str:
    return sha256(body.encode()).hexdigest()[:8]


def _person(mark: str, attempt: Attempt) -> str:
    """Writes one person's field. A name that is too long for it is cut, and given an ellipsis."""
    name, ending = attempt.name, attempt.choices and f"-{attempt.choices}"
    ending += f"-{in_digits(attempt.renames)}" if attempt.renames else ""
    room = A_PLAYERS_SHARE - len(f".{mark}{ending}")
    forms = (name, *(f"{name[:length]}…" for length in range(len(name) - 1, 0, -1)))
    written = (in_digits(int.from_bytes(each.encode())) for each in forms)
    return mark + next(each for each in written if len(each) <= room) + ending


def _rules_field(link: Link) -> str:
    unusual = (
        f"{letter}{values.index(getattr(link.rules, name))}"
        for letter, (name, values) in _RULES.items()
        if getattr(link.rules, name) != getattr(USUAL_RULES, name)
    )
    challenge = link.challenge
    switches = {_FOR_CLASS: challenge.for_class, _OWN_DICE: challenge.own_dice, _SUMS: link.sums}
    flags = (letter for letter, is_on in switches.items() if is_on)
    return "".join([str(link.rules.rounds), *unusual, *flags])


def loads(text: str) -> Link:
    """Finds a link in some text, which may be a whole message, and replays every attempt in it."""
    if len(text) > 2 * LONGEST:
        raise InvalidRecord(_TOO_LARGE)
    text = "".join(text.split())  # An email may break a long line.
    if not (start := _START.search(text)):
        raise InvalidRecord(t("That is not a link to a challenge"))
    if int(start[1]) > VERSION:
        raise InvalidRecord(NEWER)
    if not (whole := _WHOLE.match(text, start.start(1))):
        raise InvalidRecord(CUT_SHORT)
    body, check = whole.groups()
    if body.count(".") > 2 + MAX_PLAYERS:
        raise InvalidRecord(_TOO_LARGE)
    try:
        if check == check_of(body) and int(start[1]) == VERSION:
            return _read(*body.split(".")[1:])
    except (LookupError, ShutTheBoxError, TypeError, ValueError):
        pass
    raise InvalidRecord(DAMAGED)


def _read(seed: str, rules_field: str, *people: str) -> Link:
    rounds, unusual, flags = _matched(_RULES_FIELD, rules_field)
    chosen: dict[str, Value] = {"rounds": int(rounds), "shut": USUAL_RULES.shut}
    for letter, place in re.findall("(.)(.)", unusual):
        name, values = _RULES[letter]
        chosen[name] = values[int(place)]
    rules = check_rules(Rules.from_dict(chosen))
    fits = (rules, flags) == (USUAL_RULES, "") if daily.is_day(seed) else re.fullmatch(SEED, seed)
    if not fits or flags[:1] not in ("", _FOR_CLASS):
        raise ValueError
    challenge = Challenge(seed, for_class=_FOR_CLASS in flags, own_dice=_OWN_DICE in flags)
    found = [_matched(_PERSON, each) for each in people]
    names = [_name(written) for _, written, *_ in found]
    for (mark, _, choices, renames), name in zip(found, names, strict=True):
        if choices:
            played_out(rules, challenge.seed_for(mark), choices)
            attempt = Attempt(in_digits(from_digits(choices)), name, from_digits(renames))
            challenge = challenge.with_attempts({mark: attempt})
    sender, asker = (found[0][0], names[0]) if found else ("", "")
    return Link(rules, replace(challenge, asker=asker), sender, _SUMS in flags)


def _name(written: str) -> str:
    number = from_digits(written)
    return check_newcomer(number.to_bytes((number.bit_length() + 7) // 8).decode(), ())


def _matched(pattern: re.Pattern[str], text: str) -> tuple[str, ...]:
    if not (match := pattern.fullmatch(text)):
        raise ValueError
    return match.groups("")
