"""Devices to make requests from, and a host with no transport for them to ask."""

import json
import secrets

from shutthebox.analysis.solver.aims import aim_for
from shutthebox.analysis.strategies import STRATEGIES
from shutthebox.host.call import Call
from shutthebox.host.host import Host
from shutthebox.host.messages import Caller, Loaded, Needs
from shutthebox.host.rows import Row
from shutthebox.host.state import Timing
from shutthebox.text.catalogue import ENGLISH

TODAY = "2026-12-25"


class MemoryStore:
    """It is held to the same contract as the two real stores."""

    def __init__(self):
        self.rows, self.tags = {}, {}

    def load(self, keys=(), tags=()):
        tagged = {tag: sorted(key for key in self.rows if tag in self.tags[key]) for tag in tags}
        every = [*keys, *(key for found in tagged.values() for key in found)]
        return {key: self.rows.get(key) for key in every}, tagged

    def commit(self, writes):
        for key, _, _, revision, guarded in writes:
            if guarded and self.rows.get(key, (0,))[0] != revision - 1:
                return False
        for key, text, tags, revision, _ in writes:
            if text is None:
                self.rows.pop(key, None)
                self.tags.pop(key, None)
            else:
                self.rows[key] = Row(revision, text)
                self.tags[key] = self.tags.get(key, ()) if tags is None else tags
        return True


class Hosting:
    """The least that a driver can be. Its clock moves on by a second with each request."""

    def __init__(self, store=None, **timing):
        self.store, self.timing, self.now = (
            store or MemoryStore(),
            Timing(**timing),
            1_798_000_000.0,
        )
        self.restart()

    def restart(self):
        self.host = Host(self.timing)

    def outcome(self, name, fields, caller, file=b""):
        """Without committing it."""
        self.now += 1
        self.loaded = loaded = Loaded(file=file)
        while isinstance(result := self.host.answer(name, fields, caller, loaded, self.now), Needs):
            rows, tagged = self.store.load(result.keys, result.tags)
            loaded.rows |= rows
            loaded.tagged |= tagged
            if result.solve:
                aim_for(*result.solve)
        return result

    def answer(self, name, fields, caller, file=b""):
        outcome = self.outcome(name, json.loads(json.dumps(fields)), caller, file)
        assert self.store.commit(outcome.writes)
        return outcome.reply

    def table(self, id):
        return self.answer("whole_table", {"id": id}, Caller(""))

    def keep(self, table):
        assert self.store.commit(writes_for(table, self.now))
        return {"id": table.id}


def writes_for(table, now):
    """Those that store a new table, and its evening."""
    call = Call(Host(Timing()), Caller(""), Loaded(), now)
    call.save(table)
    return call.outcome.writes


class Playing:
    """What any device can do, given its way to `ask`."""

    def make(self, *players, dice="real", open=False, led=False, hints=None, **rules):
        seats = [{"bot": each} if each in STRATEGIES else {"name": each} for each in players]
        rules = {"first": "listed", **rules}
        return self.ask(
            "make", players=seats, dice=dice, open=open, led=led, hints=hints, rules=rules
        )

    def at(self, view, name, /, **fields):
        return self.ask(name, id=view["id"], **fields)

    def look(self, view):
        return self.at(view, "look")

    def act(self, view, seat=None, **action):
        seat = view["to_move"][0] if seat is None else seat
        return self.at(view, "act", seat=seat, step=view["seats"][seat]["step"], **action)

    def move(self, view):
        """Any legal action with the app's dice."""
        number = next(seat for seat in view["to_move"] if seat in view["yours"])
        seat = view["seats"][number]
        action = {"flip": seat["flips"][0]} if seat["flips"] else {"throw": seat["throws"][-1]}
        return self.act(view, number, **action)

    def score(self, view, *turns):
        for left in turns:
            view = self.act(view, left=left)
        return view

    def kept(self, *turns, names=("Ada", "Bo"), **rules):
        return self.score(self.make(*names, dice="score-only", **rules), *turns)

    def correct(self, view, round_, seat, *left):
        revision = self.look(view)["revision"]
        return self.at(view, "correct", revision=revision, round=round_, seat=seat, left=left)

    def undo(self, view):
        return self.at(view, "undo", revision=self.look(view)["revision"])

    def unfinished(self):
        return self.ask("home")["unfinished"]

    def history(self, **fields):
        """Once the coach has been through every game."""
        ids = self.ask("history")["unjudged"]
        for start in range(0, len(ids), 25):
            self.ask("judge", ids=ids[start : start + 25])
        return self.ask("history", **fields)

    def group(self, name=None, **period):
        """The one with this name, or else the latest to have played, with the coach's figures."""
        self.history()
        id = next(each["id"] for each in self.ask("groups") if name in (None, each["name"]))
        return self.ask("league", group=id, period=period)

    def league(self, name=None, **period):
        lines = self.group(name, **period)["league"]["lines"]
        return [(line["name"], line["won"], line["chips"]) for line in lines]

    def leagues(self):
        groups = (self.ask("league", group=each["id"]) for each in self.ask("groups"))
        return [each["league"] for each in groups if each["id"] != "bots"]

    def back_up(self):
        [text] = self.ask("back_up")
        return text.encode()


class Phone(Playing):
    def __init__(self, hosting=None, device=None, catalogue=ENGLISH):
        self.hosting, self.device = hosting or Hosting(), device or secrets.token_hex(8)
        self.today, self.catalogue = TODAY, catalogue

    @property
    def caller(self):
        return Caller(self.device, self.today, self.catalogue)

    def ask(self, name, file=b"", /, **fields):
        reply = self.hosting.answer(name, fields, self.caller, file)
        return json.loads(json.dumps(reply, default=lambda text: text.words(self.catalogue)))

    def another(self):
        return Phone(self.hosting)


def person(view, name):
    return next(each["person"] for each in view["seats"] + view["bench"] if each["name"] == name)


def tally(view):
    seated = {seat["name"]: chips for seat, chips in zip(view["seats"], view["chips"], strict=True)}
    return seated | {each["name"]: each["chips"] for each in view["bench"]}
