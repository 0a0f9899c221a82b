"""Every screen, set up the same way each time, for the layout tests and the screenshots."""

import re
from hashlib import sha256
from random import Random

from shutthebox import preset
from shutthebox.table.commands import playing, seating, starting
from tests.games import any_action
from tests.host.test_challenges import play, take_up
from tests.phones import Phone
from tests.serving import Device, keep, plant
from tests.web.player import use

KEY = "k" * 43
GO = "({ go }, address) => go(address)"
TURN = "0:4+5 0:9 0:2+6 0:2,6 0:3+4"
STUCK = f"{TURN} 0:3,4 0:1+1"
SHUT = "0:4+5 0:9 0:4+4 0:8 0:3+4 0:7 0:5+6 0:5,6 0:4+6 0:1,2,3,4"
GAME = f"{STUCK} 1:4+4 1:1,3,4 1:5+4 1:9 1:6+6 1:5,7 1:1+2"
CLASS = [f"Pupil {number}" for number in range(1, 41)]
PUPILS = [
    f"{name} {initial}"
    for initial in "ABKM"
    for name in (
        "Amelia",
        "Bo",
        "Chloe",
        "Dev",
        "Eli",
        "Fatima",
        "Gus",
        "Hannah",
        "Ivy",
        "Mohammed",
    )
]
FOUR = "0:4+5 0:9 1:3+3 1:1,5 2:6+4 3:2+2 3:4"
EIGHT = " ".join(f"{turn % 8}={turn % 7 + 1},{turn % 2 + 8}" for turn in range(35))
PUB = {
    **{"players": 8, "dice": "score-only", "rounds": 5, "shut": "scores-zero", "stake": 5},
    "names": ["Christopher", "Ada", "Bo", "Grandad", "Zoë", "Mary Jane", "Gus", "Hal"],
}

TABLES = {
    "solo": {"script": TURN, "players": 1},
    "match": {
        "script": f"{STUCK} {TURN.replace('0:', '1:')}",
        "players": 3,
        "rounds": 5,
        "stake": 2,
    },
    "round-two": {"script": "0=3,9 1=5 0=4 1:3+4", "rounds": 3},
    "card": {"script": STUCK, "players": 1},
    "last-tile": {
        "script": "0:4+5 0:9 0:4+4 0:8 0:3+4 0:7 0:5+6 0:5,6 0:4+4 0:1,3,4",
        "players": 1,
    },
    "twelve": {"script": TURN, "tiles": 12},
    "stuck": {"script": STUCK},
    "one-die": {"script": "0:4+5 0:9 0:4+4 0:8 0:3+4 0:7", "players": 1},
    "shut": {"script": SHUT, "stake": 5},
    "over": {"script": GAME},
    "roll-off": {"script": "0:4+5 1:2+2", "players": 3, "first": "roll-off"},
    "long": {"script": "0:4+5 0:9 0:2+6 0:2,6 0:1+3 0:1,3 0:1+2 1:5+4", "mode": "long"},
    "four-sided": {"script": FOUR, "players": 4, "tiles": 10, "order": "together"},
    "race": {
        "script": "0:4+5 0:9 1:3+3 1:1,5 2:5+3",
        "players": 3,
        "mode": "race",
        "order": "throws",
        "operations": "add-subtract",
    },
    "forty": {"players": 40, "names": CLASS, "order": "together"},
    "crowded": {
        "script": "0=1,5,10,12 1=2,3,11 2=7,8,9,10,11,12 3:6+6",
        "players": 4,
        "names": ["Christopher", "Christina", "Grandad " * 5, "Zoë 🎲"],
        **{"tiles": 12, "scoring": "digits", "rounds": 3, "stake": 5},
    },
    "long-over": {"script": SHUT, "mode": "long"},
    "real": {"script": "0:4+5 0:9", "dice": "real", "tiles": 12},
    "keep-score": {"script": "0=1,2,9", "dice": "score-only"},
    "pub": {"script": EIGHT, **PUB},
    "long-night": {
        "script": " ".join(["0=1 1=2 2=1,2"] * 11 + ["0=3"]),
        **{"players": 3, "dice": "score-only", "mode": "best-of", "rounds": 30, "stake": 1},
    },
    "tie": {"script": "0=3 1=9 2=1,2 3=4,8", "players": 4, "dice": "score-only", "stake": 2},
}


def lesson(teacher, moves=0):
    """Forty pupils, who have each made about so many moves. The teacher's device has no seat."""
    device, rng = sha256(teacher.key.encode()).hexdigest()[:32], Random(moves)
    table = starting.make(device, [], {}, preset("lesson"), open=True, led=True)
    for number, name in enumerate(PUPILS):
        table = seating.join(table, f"tablet {number}", seating.Player(name))
    table = starting.start(table, device, {}) if moves else table
    for _ in range(moves * len(PUPILS)):
        table = playing.play(table, any_action(table.record.game, rng))
    return {"id": keep(teacher.server.settings.data, table)}


def challenges(device):
    """Those screens that a link leads to."""

    def sent(players, **fields):
        first = Phone()
        link = first.at(first.ask("challenge", **{"rules": {}, **fields}), "share", name="Ada")
        for number, name in enumerate(players):
            link = take_up(link, name, -(number % 2))[2]
        return device.ask("open_link", text=link)

    pupil = play(device, sent([], for_class=True))
    device.at(pupil, "share", name="Zoë")
    views = {
        "invited": sent(["Bo"]),
        "rivals": play(device, sent(["Bo", "Christopher"]), rounds=2),
        "standings": play(device, sent(["Bo", "Christopher", "Bo"])),
        "pupils-code": pupil,
        "hand-out": sent(["Bo"], for_class=True),
    }
    return {name: f"/t/{each['id']}" for name, each in views.items()}


def screens(server):
    """Each screen's name and address, for the device whose key is KEY."""
    found = {"home": "/", "setup": "/new", "history": "/history"}
    found |= {part: f"/history?show={part}" for part in ("league", "alone", "days")}
    for name, table in TABLES.items():
        found[name] = f"/t/{plant(server.settings.data, KEY, **table)}"
    device = Device(server, KEY)
    for _ in range(3):
        plant(server.settings.data, KEY, GAME)
    lobby = device.make("Ada", "highest", open=True, dice="app")
    Device(server).send(lobby, "seats", name="Bo")
    last = {"id": plant(server.settings.data, KEY, f"{EIGHT} 3=1 4=2 5=3 6=4 7=5", **PUB)}
    day = device.post("/api/tables", 201, daily="2026-12-25", players=[{"unnamed": True}])
    while not day["over"]:
        day = device.move(day)
    bots = device.make("Ada", "highest", "highest", dice="app")
    found |= {"bots": f"/t/{bots['id']}"}
    found |= {"daily": f"/t/{day['id']}", "play-well": "/play-well"}
    found |= {"practice": "/practice?rule=fewest"}
    found |= {"challenge": "/challenge", **challenges(device)}
    teacher = Device(server, KEY)
    lessons = {
        "class-lobby": lesson(teacher),
        "class": lesson(teacher, 25),
        "class-over": lesson(teacher, 30),
    }
    teacher.send(lessons["class-over"], "end")
    found |= {name: f"/t/{each['id']}" for name, each in lessons.items()}
    found |= {"results": f"{found['class']}/results", "board": f"{found['class']}/board"}
    found |= {"class-review": f"{found['class-over']}/review?seat=1"}
    groups = {each["kind"]: each["id"] for each in device.ask("groups")}
    found |= {"club": f"/g/{groups['club']}", "lessons": f"/g/{groups['class']}"}
    other = Phone()
    evening = other.kept([1], [2], [3], [4], names=["Ada", "Bo", "Cy", "Flo"])["id"]
    sent = other.ask("send_evening", group=other.group()["id"], evening=evening)["link"]
    return found | {
        "sent": f"/#/e/{sent}",
        "pupils-review": f"{found['pupils-code']}/review",
        "lobby": f"/t/{lobby['id']}",
        "whos-in": f"/t/{device.send(last, 'rematch', lobby=True)['id']}",
        "review": f"{found['over']}/review",
        "odds": "/odds?open=1,2,4,5,7,8&roll=4,5",
    }


def visit(page, address):
    """Goes there as a link does, which is several times as quick as loading the page again."""
    if page.url == "about:blank":
        page.goto(address)
    else:
        use(page, "navigation.js", GO, address)
    page.locator("main h1").wait_for()
    if re.search("/t/.*/review", address):
        page.locator(".verdicts").wait_for(state="attached")
    page.evaluate("Promise.all(document.getAnimations().map((each) => each.finished))")
