"""Runs under Pyodide, with nothing to import but what the app ships."""

import json
import sys
import zipfile
from fractions import Fraction
from itertools import count
from pathlib import Path
from types import SimpleNamespace

zipfile.ZipFile("numpy.zip").extractall("/numpy")
sys.path[:] = [path for path in sys.path if path] + ["/folder/game.zip", "/numpy"]


def reference(name):
    lines = "".join(path.read_text("utf-8") for path in Path().glob(f"{name}*.jsonl")).splitlines()
    assert lines
    return map(json.loads, lines)


ROWS, TAGS, NUMBERS = {}, {}, count()


def python(function, file=None, **given):
    from shutthebox.device.calls import answer

    data = None if file is None else SimpleNamespace(to_bytes=lambda: file)
    return json.loads(answer(function, json.dumps(given), data))


def reply(name, file=None, **fields):
    """Drives the host as the page does, with a dict for its store."""
    request = {"reader": ["en", "", "2026-12-25"], "number": next(NUMBERS), "coach": True}
    wanted = {"keys": [], "tags": []}
    while True:
        tagged = {tag: [key for key in ROWS if tag in TAGS[key]] for tag in wanted["tags"]}
        keys = [*wanted["keys"], *(key for each in tagged.values() for key in each)]
        found = {"rows": {key: ROWS.get(key) for key in keys}, "tagged": tagged}
        answer = python("attempt", file, name=name, fields=fields, found=found, **request)
        if not (needs := answer.get("needs")):
            break
        wanted = needs.get("load", wanted)
        if "solve" in needs:
            if needs["solve"]["seconds"] > 0.1:
                return {"reply": None}
            python("adopt", solved=python("solve", **needs["solve"]["game"]))
    for each in answer.get("writes", ()):
        ROWS[each["key"]] = each["revision"], each["text"]
        TAGS[each["key"]] = TAGS.get(each["key"], ()) if each["tags"] is None else each["tags"]
    return answer


def call(name, file=None, **fields):
    answer = reply(name, file, **fields)
    assert "reply" in answer, answer
    return answer["reply"]


def games():
    """Each is replayed. Every fourth is also played at a table, and looked back on in every way."""
    from shutthebox import loads

    played = reviewed = 0
    for number, line in enumerate(reference("games")):
        record, result = line["record"], line["result"]
        game = loads(json.dumps(record)).game
        assert json.loads(json.dumps({key: getattr(game, key) for key in result})) == result
        if number % 4 or any("left" in each for each in record["actions"]):
            continue  # A table takes either whole turns or throws, and a record may have both.
        view = call("make", rules=record["rules"], players=record["players"], dice="real")
        id, played = view["id"], played + 1
        for action in record["actions"]:
            if "leave" in action:
                view = call("hand_over", id=id, seat=action["seat"], to="gone")
            else:
                view = call("act", id=id, step=view["seats"][action["seat"]]["step"], **action)
        assert {key: view[key] for key in result} == result
        assert len(json.loads(call("record", id=id))["actions"]) == len(record["actions"])
        if call("review", id=id):  # unless it is dear to solve
            reviewed += 1
            call("judge", ids=[id])
            assert view["over"] or call("hint", id=id, seat=view["to_move"][0])["words"]
    assert call("history")["fairness"]
    groups = [{"group": each["id"]} for each in call("groups")]
    assert sum(len(call("spreadsheet", **each)["rows"]) for each in groups) > reviewed > 15
    evening = call("league", **groups[0])["evenings"][0]["id"]
    sent = call("send_evening", evening=evening, **groups[0])["link"]
    assert call("match_evening", text=sent)["new_games"] == 0
    assert call("stock_puzzle", key=call("practice")["topics"][-1]["stock"][0])["choices"]
    assert len(call("play_well")["rules"]) == 4
    [backup] = call("back_up")
    ROWS.clear()
    assert call("restore", backup.encode()).startswith(f"Restored {played} games")


def files():
    for line in reference("refused"):
        answer = reply("review_file", json.dumps(line["record"]).encode())
        assert f"action {line['refused_action']}:" in answer["message"]
    for encoding in json.loads(Path("encodings.json").read_text()):
        assert call("review_file", bytes.fromhex(encoding))["players"][0]["name"] == "Zoë"
    for bad in (
        b"",
        b"\xff\x00\x81",
        b"[" * 50_000,
        b'{"format": "shutthebox-backup", "ver',
        b'{"\\ud800": 1}',
    ):
        assert reply("review_file", bad)["refused"]
        assert reply("restore", bad)["refused"]


def values():
    from shutthebox import Rules, odds, win_chances

    for line in reference("turns"):
        for goal, key in [("shut", "shut_chance"), ("score", "expected_score")]:
            found = odds(Rules(**line["rules"]), goal=goal, strategy=line["strategy"])
            assert abs(getattr(found, key) / Fraction(line[key]) - 1) < 1e-12
        query = {name: str(value).lower() for name, value in line["rules"].items()}
        assert call("odds", query={**query, "roll": "3,4"})["bands"]
    assert call("trial", query={}, strategy="optimal", turns=100)["batches"]
    for line in reference("win-chances"):
        found = win_chances(line["players"], Rules(**line["rules"]))
        assert max(abs(a - b) for a, b in zip(found, line["win_chance"], strict=True)) < 1e-9


def words():
    from shutthebox.text.catalogue import catalogue_for

    said = {
        catalogue_for(each).translations.gettext("Good bot") for each in ("de", "es", "fr", "nl")
    }
    assert said == {"Guter Bot", "Bot bueno", "Bon robot", "Goede bot"}


def bots():
    players = [{"bot": name} for name in ("optimal", "highest", "random")]
    view = call("make", players=players, rules={"order": "together"})
    assert call("about", id=view["id"])["how_to_play"]
    while reply("play_bots", id=view["id"])["later"]:
        pass
    assert call("rematch", id=view["id"])["previous"] == view["id"]
    assert call("setup_form")["presets"]


for part in (games, files, values, words, bots):
    part()
print("All agree.")
