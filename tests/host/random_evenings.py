"""Evenings at which any device makes any request that is declared, with likely fields."""

import json
from collections import Counter
from random import Random

from shutthebox import ShutTheBoxError
from shutthebox.host.host import every_request
from shutthebox.table.permissions import To
from tests.phones import TODAY, Phone

NAMES = ["Ada", "Bo", "Cy", "Di", "ada", "D\u2019Arcy", "D'Arcy"]
RULES = [
    {},
    {"rounds": 2, "first": "listed"},
    {"mode": "elimination", "limit": 9, "shut": "scores-zero"},
    {"order": "own-pace", "first": "listed"},
    {"mode": "best-of", "rounds": 3},
]
OFTEN = {
    "act": 45,
    "rematch": 5,
    "play_bots": 5,
    "join": 3,
    "start": 3,
    "hand_over": 3,
    "correct": 3,
    "choose_starter": 3,
}
BY_LINK = {"challenge": 3, "open_link": 9, "share": 9, "next_pupil": 20, "act": 200, "restore": 3}
IN_GROUPS = {
    **dict.fromkeys(["next_evening", "same_person", "preview_same_person", "take_evening"], 5),
    **dict.fromkeys(["send_evening", "match_evening", "close_season", "reopen_season"], 5),
    **dict.fromkeys(
        ["move_evening", "date_evening", "groups", "league", "rivals", "spreadsheet"], 3
    ),
}
AT_THE_DOOR = {"join": 25, "answer_door": 20, "remove_pupil": 4, "close_door": 3, "make": 2}
OFTEN |= dict.fromkeys(["challenge", "open_link", "next_pupil", *IN_GROUPS, "answer_door"], 0)


class RandomEvening:
    def __init__(self, seed, phones, views=(), classes=0.3):
        self.classes, self.sent = classes, ["nonsense"]
        self.rng, self.phones, self.ids = Random(seed), phones, [each["id"] for each in views]
        self.hosting, self.backups, self.answered = phones[0].hosting, [], Counter()
        self.codes, self.links = ["000000"], ["nonsense"]
        while not self.ids:
            self.step("make")

    def step(self, name=None, weights=OFTEN):
        rng, requests = self.rng, every_request()
        name = name or rng.choices(list(requests), [weights.get(each, 1) for each in requests])[0]
        table = (
            self.hosting.table(self.ids[-1] if rng.random() < 0.9 else rng.choice(self.ids))
            if self.ids
            else None
        )
        seat = rng.choice(
            table.to_move if table and table.to_move and rng.random() < 0.9 else range(3)
        )
        owners = [each for each in self.phones if table and seat in table.seats_of(each.device)]
        phone = rng.choice(
            owners if owners and rng.random() < 0.8 else [*self.phones, self.phones[0]]
        )
        likely = self._likely(table, seat, name, phone)
        fields = {key: likely[key]() for key in requests[name].fields}
        fields = {key: value for key, value in fields.items() if value is not None}
        file = self._file(name, phone, table)
        try:
            reply = self.hosting.answer(name, fields, phone.caller, file)
        except ShutTheBoxError:
            return
        self.answered[name] += 1
        if isinstance(reply, dict) and "seats" in reply and name != "look":
            self.ids.append(self.hosting.table(reply["id"]).evening.tables[-1])
        self.backups += [text.encode() for text in reply] if name == "back_up" else []
        self.links += [reply] if name == "share" else []
        self.sent += [reply["link"]] if name == "send_evening" else []
        self.codes += [reply] if name == "projector_code" else []

    def _file(self, name, phone, table):
        if name == "review_file" and table.record:
            return Phone(self.hosting, table.evening.maker).ask("record", id=table.id).encode()
        return self.rng.choice(self.backups) if name == "restore" and self.backups else b""

    def _any_group(self, phone):
        """One of a phone's groups as it is stored, with the ids of its evenings."""
        rows, tags = self.hosting.store.rows, self.hosting.store.tags
        own = [row.text for key, row in rows.items() if key.startswith(f"group {phone.device} ")]
        group = json.loads(self.rng.choice(own or ["{}"]))
        tag = f"in group {phone.device} {group.get('id')}"
        return group, [json.loads(rows[key].text)[1] for key in rows if tag in tags[key]]

    def _likely(self, table, seat, name, phone):
        """A way to choose each field. A request with a new field fails here until it has one."""
        rng, pick = self.rng, self.rng.choice
        game = table and table.record and table.record.game
        seated = bool(table) and seat < len(table.seats)
        flips = game.flips(seat) if game and seated else ()
        whole = seated and table.enters_whole_turn(seat)
        entry = pick(["left", "score"])
        kind = "flip" if flips else entry if whole or name != "act" else table.dice_kind
        daily, open_ = rng.random() < 0.1, len(self.phones) > 1 and rng.random() < 0.6

        group, evenings = self._any_group(phone) if name in IN_GROUPS else ({}, [])

        def wanted():
            return {"name": pick(["", "Club", "club", "4B"])}

        def sometimes(chance, value=True):
            return lambda: value if rng.random() < chance else None

        def players():
            bots = [{"bot": pick(["thumb", "optimal"])}] * (rng.random() < 0.2)
            return [
                {"name": each} for each in rng.sample(NAMES[:4], 1 if daily else rng.randint(1, 3))
            ] + bots

        return {
            "id": lambda: table.id,
            "ids": lambda: self.ids[-5:],
            "seat": lambda: seat,
            "step": lambda: table.seats[seat].step if seated and name != "prepare_play_well" else 0,
            "revision": lambda: table.revision,
            "round": lambda: rng.randint(1, 2),
            "action": lambda: rng.randint(1, 6),
            "throw": lambda: 2 if kind == "app" or (kind == "score-only" and not whole) else None,
            "roll": lambda: [rng.randint(1, 6), rng.randint(1, 6)] if kind == "real" else None,
            "flip": lambda: list(pick(flips)) if kind == "flip" and name == "act" else None,
            "left": lambda: pick([[], [1], [1], [1], [5, 6]]) if kind == "left" else None,
            "score": lambda: pick([0, 1, 1, 1, 11]) if kind == "score" else None,
            "tiles": lambda: [rng.randint(1, 6)],
            "over_days": lambda: rng.random() < 0.5 if name == "set_pace" else None,
            "daily": lambda: TODAY if daily else None,
            "players": players,
            "rules": lambda: (
                None
                if daily and name == "make"
                else {"tiles": 6, "rounds": pick([1, 2]), "shut": pick(["wins", "scores-zero"])}
                if name == "challenge"
                else {"tiles": 6, "stake": pick([0, 2]), **pick(RULES)}
            ),
            "dice": lambda: (
                None
                if daily and name == "make"
                else pick(["app", "real", "score-only", "score-only"])
            ),
            "open": lambda: open_ and not daily,
            "led": lambda: open_ and not daily and rng.random() < self.classes,
            "hints": lambda: not daily,
            "goal": lambda: None,
            "name": lambda: pick(NAMES),
            "to": lambda: (
                wanted() if "evening" in name else pick(NAMES if name == "rename" else To.__args__)
            ),
            "other": lambda: pick([*NAMES[:4], None]) if name == "same_person" else pick(NAMES[:4]),
            "group": lambda: (
                pick([wanted(), None]) if name in ("make", "challenge") else group.get("id")
            ),
            "evening": lambda: pick(evenings or ["none"]),
            "until": lambda: group.get("seasons", [{}])[-1].get("until", 0),
            "dated": lambda: pick([f"2026-12-0{n}T20:00+01:00" for n in (1, 2)]),
            "same_as": lambda: {pick(NAMES): pick(NAMES)},
            "knock": lambda: pick([each.id for each in table.evening.knocks] or ["none"]),
            "let_in": lambda: rng.random() < 0.8,
            "closed": lambda: rng.random() < 0.7,
            "person": lambda: (
                None if name == "hand_over" else pick(list(table.evening.by_id) or ["nobody"])
            ),
            "bot": sometimes(0.1, "random"),
            "unnamed": lambda: None,
            "newcomer": sometimes(0.5),
            "pass_start": sometimes(0.5),
            "lobby": sometimes(0.3),
            "play_off": sometimes(0.4),
            "sums_on": lambda: rng.random() < 0.7,
            "ranking": lambda: pick([True, False]),
            "code": lambda: pick([*self.codes, table.evening.code or "1"]),
            "progress": lambda: {f"stock {rng.randrange(3)}": [TODAY, True]},
            "key": lambda: pick(["123 0", "13579 8", "none"]),
            "query": lambda: {"tiles": "6"},
            "strategy": lambda: "highest",
            "turns": lambda: 10,
            "text": lambda: pick((self.sent if "evening" in name else self.links)[-4:]),
            **dict.fromkeys(["for_class", "own_dice", "sums"], sometimes(0.5)),
            **dict.fromkeys(["page", "period"], lambda: None),
        }


def tables_in(hosting):
    keys = [key for key in hosting.store.rows if key.startswith("table ")]
    return [hosting.table(key.removeprefix("table ")) for key in keys]
