"""Runs under Pyodide, with nothing to import but what the app ships."""

import json
import sys
import zipfile
from fractions import Fraction
from pathlib import Path
from types import SimpleNamespace

zipfile.ZipFile("numpy.zip").extractall("/numpy")
sys.path[:] = [path for path in sys.path if path] + ["/folder/game.zip", "/numpy"]


def reference(name):
    lines = "".join(path.read_text("utf-8") for path in Path().glob(f"{name}*.jsonl")).splitlines()
    assert lines
    return map(json.loads, lines)


def reply(name, *given, file=None):
    from shutthebox.device.calls import answer

    data = None if file is None else SimpleNamespace(to_bytes=lambda: file)
    return json.loads(answer(name, json.dumps(given), "en", data))


def call(name, *given, file=None):
    answer = reply(name, *given, file=file)
    assert "value" in answer, answer
    return answer["value"]


def games():
    """Each is played action by action, and then looked back on in every way."""
    rows, finished = [], []
    for line in reference("games"):
        record = line["record"]
        [row] = call("tables.make", {**record, "dice": "real"})["rows"]
        view = call("tables.look", row)["view"]
        for action in record["actions"]:
            if "left" in action:  # A table takes these, or throws, and a record may have both.
                row = {**row, "actions": [*row["actions"], json.dumps(action)]}
                view = call("tables.look", row)["view"]
                continue
            step = view["seats"][action["seat"]]["step"]
            leave = f"seats/{action['seat']}", {"to": "gone"}
            command = leave if "leave" in action else ("actions", {**action, "step": step})
            outcome = call("tables.send", row, *command)
            [row], view = outcome["rows"], outcome["view"]
        assert {key: view[key] for key in line["result"]} == line["result"]
        assert len(json.loads(call("tables.record", row))["actions"]) == len(record["actions"])
        rows.append(row)
        if (problem := call("coach.problem", row)) and problem["seconds"] > 0.1:
            continue
        if problem:
            call("coach.adopt", call("coach.solve", *problem["game"]))
        assert call("coach.review", row)["players"]
        if view["over"]:
            finished.append([row["id"], row["played"], call("coach.summary", row)])
        else:
            assert call("coach.hint", row, view["to_move"][0])["words"]
    assert call("past.history", finished, 1)["fairness"]
    assert len(call("past.rows_to_export", finished)["rows"]) > len(finished) > 40
    backup = call("past.back_up", rows).encode()
    assert len(call("past.restore", [], file=backup)["added"]) == len(rows)


def files():
    for line in reference("refused"):
        answer = reply("coach.review_file", file=json.dumps(line["record"]).encode())
        assert f"action {line['refused_action']}:" in answer["message"]
    for encoding in json.loads(Path("encodings.json").read_text()):
        report = call("coach.review_file", file=bytes.fromhex(encoding))
        assert report["players"][0]["name"] == "Zoë"
    for bad in (
        b"",
        b"\xff\x00\x81",
        b"[" * 50_000,
        b'{"format": "shutthebox-backup", "ver',
        b'{"\\ud800": 1}',
    ):
        assert reply("coach.review_file", file=bad)["refused"]
        assert reply("past.restore", [], file=bad)["refused"]


def values():
    from shutthebox import Rules, odds, win_chances

    for line in reference("turns"):
        for goal, key in [("shut", "shut_chance"), ("score", "expected_score")]:
            found = odds(Rules(**line["rules"]), goal=goal, strategy=line["strategy"])
            assert abs(getattr(found, key) / Fraction(line[key]) - 1) < 1e-12
        query = {name: str(value).lower() for name, value in line["rules"].items()}
        assert call("coach.odds", {**query, "roll": "3,4"})["bands"]
    assert call("coach.odds", {"turns": "100"})["batches"]
    for line in reference("win-chances"):
        found = win_chances(line["players"], Rules(**line["rules"]))
        assert max(abs(a - b) for a, b in zip(found, line["win_chance"], strict=True)) < 1e-9


def bots():
    players = [{"bot": name} for name in ("optimal", "highest", "random")]
    outcome = call("tables.make", {"players": players})
    assert call("tables.about", outcome["rows"][0])["how_to_play"]
    while outcome["bots"]:
        outcome = call("tables.play_bots", outcome["rows"][0])
    assert len(call("tables.send", outcome["rows"][0], "rematch", {})["rows"]) == 2
    assert call("tables.form")["presets"]


for part in (games, files, values, bots):
    part()
print("All agree.")
