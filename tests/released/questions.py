"""A spread of seeded questions for the library, the commands, the routes and the environments.

They ask only about what the manual shows, and leave out the wording of sentences for people. A new
one goes at the end of its list, since seeds follow from places. At a release, or for a break that
the changelog explains, record the answers again with `python -m tests.released.questions`.
"""

import inspect
import json
import os
import re
import shlex
import subprocess
import sys
from contextlib import contextmanager
from operator import attrgetter
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

import httpx

import shutthebox as stb

NAMES = ["Ada", "Zoë", "Cy", "שרה"]
GAMES = [  # players, and rules
    (1, {}),
    (1, {"rounds": 2, "shut": "scores-zero", "moves": "single"}),
    (1, {"rounds": 2, "tiles": 6}),
    (2, {"stake": 5}),
    (3, {"tiles": 6, "stake": 3, "one_die": "six-or-less", "force_one_die": True}),
    (2, {"rounds": 3, "shut": "scores-zero", "scoring": "count", "stake": 1}),
    (4, {"tiles": 12, "scoring": "digits", "moves": "three", "first": "listed"}),
    (3, {"order": "throws", "moves": "faces", "one_die": "never"}),
    (4, {"order": "together", "tiles": 6, "rounds": 2, "stake": 2}),
    (2, {"mode": "elimination", "limit": 20, "shut": "scores-zero", "tiles": 7}),
    (3, {"mode": "elimination", "limit": 25, "order": "together", "stake": 4, "moves": "two"}),
    (2, {"mode": "long", "tiles": 6, "stake": 2}),
    (2, {"mode": "long", "tiles": 7, "doubles": "rethrow", "one_die": "under-six"}),
    (1, {"start": "evens", "operations": "add-subtract-multiply"}),
    (3, {"mode": "tournament", "limit": 12, "tiles": 6, "start": "odds", "stake": 1}),
    (2, {"mode": "best-of", "rounds": 3, "tiles": 7, "start": "three-down", "shut": "scores-zero"}),
    (2, {"mode": "race", "tiles": 6, "order": "throws", "operations": "add-subtract"}),
    (3, {"order": "own-pace", "rounds": 2, "tiles": 6, "first": "listed", "stake": 2}),
]
RECORD = {
    "format": "shutthebox",
    "version": 1,
    "rules": {"first": "listed", "stake": 2},
    "players": [{"name": "Ada"}, {"name": "Bo"}],
    "actions": [{"seat": 0, "left": [1, 9]}, {"seat": 1, "roll": [2, 5]}],
}
COMMANDS = """\
replay game.json --json
review game.json --json
advise --game game.json --json
advise --open 1,4,5,8 --roll 9 --json
advise --open 1,2,3 --goal shut --json
advise --open 1,9 --roll 2+2 --json
advise --preset match --roll 3+4 --goal shut --json
advise --preset long --open 2,3,4 --roll 3+3 --json
advise --preset elimination --roll 6+6 --json
advise --rounds 5 --roll 9 --json
odds --json
odds --open 1,2,9 --goal shut --exact --json
odds --tiles 6 --strategy random --exact --csv
odds --players 3 --tiles 7 --json
odds --players 9
simulate --games 500 --seed 3 --json
simulate --games 60 --bot optimal --bot highest --seed 1 --json
simulate --games 20 --preset long --tiles 6 --bot random --bot optimal --seed 2 --json
play --tiles 20
replay missing.json
odds --bot highest --bot optimal --tiles 7 --json
odds --policy --beat 4 --tiles 6 --start odds --json
odds --policy --goal shut --tiles 6 --start evens --csv
advise --preset race --operations add-subtract --roll 5+3 --json
odds --bot thumb --bot optimal --fair --tiles 6 --json"""
PLAYS = [  # flags, and what is typed
    ("--seed 7", "|" + "9|8|7|6|5|4|3|2 9|3 9|1 9||" * 6),
    ("Ada --bot optimal --bot random --seed 3 --dice score-only --stake 5", "1 2|y|9|n"),
    ("Ada Bo --dice real --tiles 6 --first listed", "66|2 4 6|undo|1 5 6|11|2|11|34|3 4"),
    ("Ada Bo Cy --dice score-only --stake 1", "9|correct Ada 1|1|join Di|leave Bo|2|y|sheet"),
]


CALLS = """Rules preset Game.new Record.new Roll Flip Left Score Leave throw load loads save dumps
advise odds win_chances simulate policy losses review"""
# The keys that the manual shows. For those that are `FREE`, it promises a type and no value.
VIEW = "id revision yours over winners totals chips to_move seats sheet"
SEAT = "name step throws flips place shown_score"
RECORD_KEYS = "format version rules players actions dice goal seed date"
FREE = ("id", "revision", "step", "date", "words", "detail")


def plain(value):
    """As JSON would have it. A fraction becomes text."""
    text = json.dumps(value, default=lambda each: getattr(each, "tolist", each.__str__)())
    return json.loads(text, object_hook=promised)


def promised(answer):
    return {key: type(value).__name__ if key in FREE else value for key, value in answer.items()}


def only(answer, keys):
    return {key: answer[key] for key in keys.split() if key in answer}


def attributes(thing, names):
    return {name: getattr(thing, name) for name in names.split()}


def attempt(call):
    try:
        return call()
    except stb.ShutTheBoxError as error:
        return {"error": type(error).__name__}


def random_game(players, rules, seed):
    record, rng = stb.Record.new(NAMES[:players], stb.Rules(**rules)), Random(seed)
    while not record.game.over and len(record.actions) < 120:
        game, seat = record.game, rng.choice(record.game.to_move)
        if flips := game.flips(seat):
            record = record.play(stb.Flip(seat, rng.choice(flips)))
        else:
            record = record.play(stb.Roll(seat, stb.throw(rng.choice(game.throws(seat)), rng)))
    return record


def moments(count, wanted):
    """The last of so many, and an even spread of the others."""
    return {*range(0, count, count // wanted + 1), count - 1}


def position(game):
    seats = range(len(game.players))
    return attributes(game, "players round order to_move over winners totals chips outcome") | {
        "seats": [
            attributes(each, "open dice score total chips shuts out points gone")
            for each in game.seats
        ],
        "throws": [game.throws(seat) for seat in seats],
        "flips": [game.flips(seat) for seat in seats],
        "next_seat": attempt(lambda: game.next_seat),
        "advice": attempt(lambda: stb.advise(game).to_dict()),
    }


def signatures():
    for name in stb.__all__:
        if isinstance(thing := getattr(stb, name), type) and issubclass(thing, Exception):
            yield name, {kind.__name__: True for kind in thing.__mro__}
        elif name not in CALLS.split():
            yield name, "is there"
    for name in CALLS.split():
        found = {}
        for index, each in enumerate(inspect.signature(attrgetter(name)(stb)).parameters.values()):
            found[each.name] = {"index": None if each.kind == each.KEYWORD_ONLY else index}
            if each.default is not each.empty:
                found[each.name]["default"] = re.sub(" at 0x.*", "", repr(each.default))
        yield name, found


def library(_folder):
    yield "signatures", dict(signatures())
    presets = "classic twelve match pub elimination long four-sided tournament best-of"
    for name in [*presets.split(), "race", "lesson"]:
        yield f"preset {name}", stb.preset(name).to_dict()
    yield "preset overridden", stb.preset("match", mode="long").to_dict()
    yield "default record", json.loads(stb.dumps(stb.Record.new()))
    for seed, (players, chosen) in enumerate(GAMES):
        record, rules = random_game(players, chosen, seed), stb.Rules(**chosen)
        games = [after for _, _, after in record.steps()]
        yield f"game {seed} record", json.loads(stb.dumps(record))
        yield f"game {seed} events", [[(e.kind, e.seats) for e in each.events] for each in games]
        yield f"game {seed} positions", [position(games[n]) for n in sorted(moments(len(games), 8))]
        yield f"game {seed} review", stb.review(record).to_dict()
        yield f"game {seed} win_chances", attempt(lambda: stb.win_chances(players, rules))  # noqa: B023
        for strategy in ("optimal", "highest", "random"):
            tiles = None if "start" in chosen else (1, 2, 4, 5, 6)
            odds = stb.odds(rules, open=tiles, strategy=strategy, exact=True)
            yield f"game {seed} odds {strategy}", odds.to_dict()
    thrown = stb.Record.new(["Ada", "Bo"], stb.Rules(first="listed")).play(stb.Roll(0, (3, 4)))
    refused = {
        "tiles": lambda: stb.Rules(tiles=13),
        "moves": lambda: stb.Rules(moves="sideways"),
        "rounds": lambda: stb.Rules(mode="long", rounds=2),
        "preset": lambda: stb.Game.new(["Ada"], stb.preset("elimination")),
        "count": lambda: stb.Game.new(NAMES, stb.preset("long")),
        "names": lambda: stb.Game.new(["Ada", "Ada"]),
        "sum": lambda: thrown.play(stb.Flip(0, (3, 5))),
        "shut": lambda: thrown.play(stb.Flip(0, (7,)), stb.Roll(0, (3, 4)), stb.Flip(0, (7,))),
        "seat": lambda: thrown.play(stb.Roll(1, (3, 4))),
        "throw": lambda: thrown.play(stb.Roll(0, (3, 4))),
        "left": lambda: thrown.play(stb.Left(0, ())),
        "json": lambda: stb.loads("{"),
        "action": lambda: stb.loads(json.dumps(RECORD | {"actions": [{"seat": 1, "left": []}]})),
        "strategy": lambda: stb.odds(strategy=lambda *_: [3, 5]),
    }
    for name, call in refused.items():
        yield f"refused {name}", attempt(call)


def strategies(_folder):
    def fewest(tiles, throw, flips):
        return min(flips, key=len)

    def first_flip(game, seat):
        return next(iter(game.flips(seat)), None)

    small, tiny = stb.Rules(tiles=6), stb.Rules(tiles=6, start="three-down")
    for name in ("classic", "match", "elimination", "long"):
        rules = stb.preset(name, tiles=6)
        yield f"head to head {name}", stb.win_chances([fewest, "optimal"], rules)
    played = stb.simulate([first_flip, "random"], small, games=40, seed=1)
    yield (
        "simulate",
        [
            {k: getattr(each, k)._asdict() for k in ("win_rate", "shut_rate", "mean_score")}
            for each in played
        ],
    )
    yield "policy", [stb.policy(tiny), stb.policy(tiny, goal="shut"), stb.policy(tiny, to_beat=6)]
    yield "losses", stb.losses(fewest, small, goal="shut", dice=lambda tiles: 2)[:5]
    yield "position", stb.advise(open=[1, 4, 5, 8], roll=9, rules=stb.Rules(tiles=8)).to_dict()
    yield "goal", stb.advise(stb.Record.new(goal="shut").play(stb.Roll(0, (4, 5)))).to_dict()
    left = stb.Record.new(NAMES[:2], stb.Rules(first="listed", stake=1)).play(stb.Leave(0))
    events = [each.kind for each in left.game.events]
    yield "leave", [json.loads(stb.dumps(left)), left.game.outcome, events]
    yield "thumb", [stb.odds(strategy="thumb").to_dict(), stb.policy(tiny, strategy="thumb")]
    yield "columns", [dict(each) for each in stb.simulate(["thumb"], small, games=40, seed=1)]


def command(folder, arguments, typed=""):
    homes = dict.fromkeys(["XDG_DATA_HOME", "HOME", "WIN_PD_OVERRIDE_LOCAL_APPDATA"], str(folder))
    return subprocess.run(
        [sys.executable, "-m", "shutthebox", *shlex.split(arguments)],
        input=typed.replace("|", "\n") + "\n",
        capture_output=True,
        encoding="utf-8",
        cwd=folder,
        env=os.environ | homes | {"PYTHONIOENCODING": "utf-8"},
        timeout=120,
    )


def commands(folder):
    (folder / "game.json").write_text(json.dumps(RECORD))
    for line in COMMANDS.splitlines():
        done = command(folder, line)
        printed = json.loads(done.stdout) if "--json" in line else done.stdout
        yield line, {"status": done.returncode, "printed": printed, "words": done.stderr}
    for name in ("serve", "play", "replay", "review", "odds", "advise", "simulate", "backup"):
        flags = re.findall(r"--[a-z-]+", command(folder, f"{name} --help").stdout)
        yield f"{name} flags", dict.fromkeys(flags, True)
    for number, (flags, typed) in enumerate(PLAYS):
        status = command(folder, f"play {flags} --save {number}x.json", typed).returncode
        saves = {
            path.name: only(json.loads(path.read_bytes()), RECORD_KEYS)
            for path in sorted(folder.glob(f"{number}x*"))
        }
        yield f"play {flags}", {"status": status, "saves": saves}


@contextmanager
def two_devices(folder):
    serve = [sys.executable, "-m", "shutthebox", "serve", "--port", "0", "--data", folder]
    with subprocess.Popen(serve, stdout=subprocess.PIPE) as server:
        try:
            address = server.stdout.readline().decode().split()[-1]
            options = {"base_url": address, "trust_env": False, "timeout": 60}
            with httpx.Client(**options) as ada, httpx.Client(**options) as bo:
                yield ada, bo
        finally:
            server.kill()


def ask(device, path, body=None):
    """The whole answer, and the part that is promised. A step or revision is the present one."""
    table, _, route = path.rpartition("/")
    if route in ("actions", "undo", "correct"):
        now = device.get(f"/api/tables{table}").json()
        acting = route == "actions" and now["seats"][body["seat"]]
        body = ({"step": acting["step"]} if acting else {"revision": now["revision"]}) | body
    response = device.request("GET" if body is None else "POST", f"/api/tables{path}", json=body)
    answer = shown = response.json()
    if "seats" in answer:
        shown = only(answer, VIEW) | {"seats": [only(seat, SEAT) for seat in answer["seats"]]}
    elif "format" in answer:
        shown = only(answer, RECORD_KEYS)
    return answer, {"status": response.status_code, "answer": shown}


def table_game(ada, players, rules, seed):
    seats = [{"name": name} for name in NAMES[:players]]
    view, made = ask(ada, "", {"players": seats, "rules": rules, "dice": "real"})
    path, answers = f"/{view['id']}", [made]
    actions = json.loads(stb.dumps(random_game(players, rules, seed)))["actions"]
    for number, action in enumerate(actions):
        view, answer = ask(ada, f"{path}/actions", action)
        if number in moments(len(actions), 5):
            answers += answer, ask(ada, f"{path}/hint?seat={[*view['to_move'], 0][0]}")[1]
    _, undone = ask(ada, f"{path}/undo", {})
    ask(ada, f"{path}/actions", action)
    return [*answers, undone, ask(ada, f"{path}/record")[1], ask(ada, f"{path}/rematch", {})[1]]


def routes(folder):
    with two_devices(folder) as (ada, bo):
        paths = ada.get("/openapi.json").json()["paths"]
        yield "described", {path: dict.fromkeys(verbs, True) for path, verbs in paths.items()}
        for seed, (players, rules) in enumerate(GAMES):
            yield f"game {seed}", table_game(ada, players, rules, seed)
        yield "no table", ask(ada, "/none")[1]
        yield "no players", ask(ada, "", {"players": []})[1]
        yield "no name", ask(ada, "", {"players": [{}]})[1]
        yield "lone", ask(ada, "", {"players": [{"name": "You"}], "goal": "shut"})[1]
        opening = {"players": [{"name": "Ada"}], "rules": {"stake": 3}, "dice": "score-only"}
        lobby, answer = ask(ada, "", opening | {"open": True})
        yield "lobby", answer
        evening = [
            (bo, "/start", {}),
            (bo, "/seats", {"name": "Ada"}),
            (bo, "/seats", {"name": "Bo"}),
            (bo, "/seats", {"name": "Bo"}),
            (bo, "/seats", {"bot": "highest"}),
            (bo, "/leave", {"name": "Ada"}),
            (bo, "/leave", {"name": "High-tile bot"}),
            (bo, "/record", None),
            (bo, "/start", {}),
            (bo, "/start", {}),
            (bo, "/seats", {"name": "Cy"}),
            (bo, "/hint?seat=1", None),
            (bo, "/seats/1", {"to": "bot"}),
            (bo, "/actions", {"seat": 1, "left": []}),
            (bo, "/seats/1", {"to": "free"}),
            (bo, "/seats/1", {"to": "me"}),
            (bo, "/seats/0", {"to": "me"}),
            (bo, "/seats/0", {"to": "bot"}),
            (bo, "/actions", {"seat": 0, "left": [1]}),
            (ada, "/actions", {"seat": 0, "step": 77, "left": [1]}),
            (ada, "/actions", {"seat": 0, "throw": 2}),
            (ada, "/actions", {"seat": 0, "left": [1, 9]}),
            (ada, "/rematch", {}),
            (bo, "/undo", {"revision": 0}),
            (bo, "/actions", {"seat": 1, "left": []}),
            (bo, "/rematch", {}),
            (ada, "/rematch", {}),
            (ada, "", None),
        ]
        for number, (device, route, body) in enumerate(evening):
            yield f"evening {number} {route}", ask(device, f"/{lobby['id']}{route}", body)[1]


def evenings(folder):
    with two_devices(folder) as (ada, bo):
        rules = {"stake": 2, "rounds": 2, "shut": "scores-zero"}
        players = [{"unnamed": True}, {"name": "Cy"}, {"name": "Di"}]
        view, answer = ask(ada, "", {"players": players, "rules": rules, "dice": "score-only"})
        yield "made", answer
        steps = [
            ("/actions", {"seat": 0, "left": [9]}),
            ("/actions", {"seat": 1, "left": [2]}),
            ("/seats/2", {"to": "gone"}),
            ("/correct", {"revision": 0, "round": 1, "seat": 0, "left": [1]}),
            ("/correct", {"round": 1, "seat": 0, "left": [1]}),
            ("/end", {}),
            ("/record", None),
            ("/rematch", {"lobby": True}),
        ]
        for number, (route, body) in enumerate(steps):
            yield f"pub {number} {route}", ask(ada, f"/{view['id']}{route}", body)[1]

        view, _ = ask(ada, "", {"rules": stb.preset("lesson").to_dict(), "open": True, "led": True})
        lesson = [
            (bo, "/seats", {"name": "Bo"}),
            (bo, "/start", {}),
            (ada, "/start", {}),
            (bo, "/seats", {"name": "Late"}),
            (bo, "/end", {}),
            (ada, "/end", {}),
        ]
        for number, (device, route, body) in enumerate(lesson):
            yield f"lesson {number} {route}", ask(device, f"/{view['id']}{route}", body)[1]

        day = {"daily": "2026-12-25", "players": [{"name": "Ada"}]}
        view, _ = ask(ada, "", day)
        yield "daily", ask(ada, f"/{view['id']}/actions", {"seat": 0, "throw": 2})[1]
        yield "daily again", ask(ada, "", day)[1]
        yield "language", ask(ada, "/none?lang=de")[0] != ask(ada, "/none")[0]


def environments(_folder):
    import gymnasium

    import shutthebox.envs

    for seed, (players, rules) in enumerate(GAMES):
        rng, steps = Random(seed), []

        def pick(mask, rng=rng):
            return rng.choice([number for number, legal in enumerate(mask) if legal])

        if players == 1:
            env = gymnasium.make("ShutTheBox-v0", render_mode="ansi", **rules)
            (_, info), over = env.reset(seed=seed), False
            while not over:
                observation, reward, over, cut, info = env.step(pick(info["action_mask"]))
                steps.append([observation, reward, over, cut, info["illegal_action"]])
        else:
            env = shutthebox.envs.env(players, "ansi", **rules)
            env.reset(seed=seed)
            for agent in env.agent_iter(60):
                seen, reward, over, cut, _ = env.last()
                steps.append([agent, " ".join(map(str, seen["observation"])), reward, over, cut])
                env.step(None if over else pick(seen["action_mask"]))
        yield (
            f"game {seed}",
            {"actions": env.unwrapped.actions, "steps": steps, "words": env.render()},
        )
    yield "from tiles", gymnasium.make("ShutTheBox-v0").reset(options={"open": [1, 2, 9]})[0]


PARTS = {
    part.__name__: part for part in (library, strategies, commands, routes, evenings, environments)
}


def answers(part, folder):
    return {question: plain(answer) for question, answer in PARTS[part](folder)}


def file_of(part):
    return Path(__file__).with_name("answers") / f"{part}.jsonl"


if __name__ == "__main__":
    for name in PARTS:
        with TemporaryDirectory() as temporary:
            pairs = answers(name, Path(temporary)).items()
        lines = (json.dumps(pair, ensure_ascii=False, separators=(",", ":")) for pair in pairs)
        file_of(name).write_text("".join(f"{line}\n" for line in lines), "utf-8")
