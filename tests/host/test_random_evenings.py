"""Whatever is asked of the host, by whom and in what order, an evening stays sound."""

import json
from collections import Counter, defaultdict
from copy import deepcopy

import pytest

from shutthebox import loads
from shutthebox.engine.players import loosely
from shutthebox.host.host import every_request
from shutthebox.table.attendance import Presence
from shutthebox.table.view.build import view
from tests.host.random_evenings import (
    AT_THE_DOOR,
    BY_LINK,
    IN_GROUPS,
    OFTEN,
    RandomEvening,
    tables_in,
)
from tests.phones import Hosting, Phone, tally
from tools import page_types


def recount(phone):
    """Each person's chips and wins from the records alone. A stand-in's wins are left unknown."""
    chips, wins, lent, winners, counted = Counter(), Counter(), set(), {}, set()
    profile = json.loads(phone.hosting.store.rows.get(f"profile {phone.device}", (0, "{}"))[1])
    for table in sorted(tables_in(phone.hosting), key=lambda each: each.stamp.finished or 0):
        own = table.status == "over" and phone.device in (
            table.evening.maker,
            *table.stamp.visitors,
        )
        if not own or profile.get("removed", {}).get(table.id):
            continue
        record = loads(Phone(phone.hosting, table.evening.maker).ask("record", id=table.id))
        names = list(map(loosely, record.game.players))
        people = [
            name
            for seat, name in enumerate(names)
            if "bot" not in record.player_notes.get(seat, {}) and not table.players[seat].removed
        ]
        won = {names[seat] for seat in record.game.winners}
        lent |= {
            name
            for name, seat in zip(names, table.seats, strict=True)
            if seat.lent or seat.lent_before
        }
        if table.play_off:
            tied = winners.get(table.play_off.settles, set())
            if record.game.over and set(names) <= tied:
                tied -= set(names) - won
                wins.subtract(set(people) - won if table.play_off.settles in counted else ())
        else:
            winners[table.origin] = won
            if len(people) > 1 - table.evening.led:
                counted.add(table.origin)
                chips.update(
                    {
                        name: gain
                        for name, gain in zip(names, record.game.chips, strict=True)
                        if name in people
                    }
                )
                wins.update(won & set(people))
    return {name: (None if name in lent else wins[name], chips[name]) for name in chips}


def can_be_moved_on(table):
    """By a bot, by a player or by its maker, who has waited for any seat that is free."""
    maker, free = table.evening.maker, [n for n, each in enumerate(table.players) if each.free]
    offered = view(table, maker, presence=Presence(waited_for=free))["may"]
    if table.status != "playing":
        return bool(table.following or {"set_up", "rematch"} & set(offered))
    own = (view(table, table.players[n].device)["seats"][n] for n in table.to_move if n not in free)
    can_act = any(e["throws"] or e["flips"] or e["whole_turn"] or e["answering"] for e in own)
    return can_act or bool(set(free) & set(table.to_move))


def seeds(least, answered, wanted):
    """The dice are not seeded, so it goes on until each wanted request has succeeded."""
    for seed in range(20 * least):
        if seed >= least and all(answered[each] for each in wanted):
            return
        yield seed
    pytest.fail(f"These never succeeded: {[each for each in wanted if not answered[each]]}")


def test_random_evenings_stay_sound_through_every_request():
    answered = Counter()
    for seed in seeds(30, answered, every_request().keys() - {*BY_LINK, *IN_GROUPS, *AT_THE_DOOR}):
        hosting = Hosting(patience=5)
        evening = RandomEvening(seed, phones := [Phone(hosting, name) for name in "abc"])
        for _ in range(220):
            before = dict(hosting.store.rows)
            evening.step()
            if hosting.store.rows == before:
                continue
            table = hosting.table(evening.ids[-1])
            assert table == Hosting(hosting.store).table(table.id), "stored and loaded are equal"
            assert sum(tally(view(table, table.evening.maker)).values()) == 0
            assert can_be_moved_on(table)
            changed = [
                row.text for key, row in hosting.store.rows.items() if before.get(key) != row
            ]
            if any(
                '"over"' in each or "removed" in each or '"members"' in each for each in changed
            ):
                counted = recount(phones[0])
                league = defaultdict(lambda: (0, 0))
                for line in (line for each in phones[0].leagues() for line in each["lines"]):
                    won, chips = league[name := loosely(line["name"])]
                    league[name] = won + line["won"], chips + line["chips"]
                assert counted == {
                    n: (won if counted[n][0] is not None else None, c)
                    for n, (won, c) in league.items()
                }
        answered += evening.answered


@pytest.mark.parametrize("often", [BY_LINK, IN_GROUPS, AT_THE_DOOR], ids=len)
def test_random_challenges_groups_and_classes_stay_sound_and_can_be_backed_up(often):
    answered = Counter()
    for seed in seeds(10, answered, [*often, *["met by a link"] * (often is BY_LINK)]):
        hosting = Hosting()
        phones = [Phone(hosting, name) for name in "abc"]
        evening = RandomEvening(seed, phones, classes=0.9 if often is AT_THE_DOOR else 0.3)
        for _ in range(400):
            evening.step(weights=often if often is BY_LINK else OFTEN | often)
        for table in tables_in(hosting):
            assert table == Hosting(hosting.store).table(table.id), "stored and loaded are equal"
            answered["met by a link"] += bool(table.challenge and table.challenge.others)
        for phone in phones:
            leagues, new = phone.leagues(), Phone()
            new.ask("restore", phone.back_up())
            assert sorted(map(str, new.leagues())) == sorted(map(str, leagues))
        answered += evening.answered


def test_whatever_a_device_is_offered_it_may_do():
    taken = Counter()
    for seed in range(24):
        hosting = Hosting(patience=5)
        evening = RandomEvening(seed, phones := [Phone(hosting, name) for name in "abc"])
        for _ in range(30):
            for _ in range(5):
                evening.step()
            phone, id = evening.rng.choice(phones), evening.ids[-1]
            seen = phone.ask("look", id=id)
            attendance = hosting.host.attended.get(id)
            for name, fields in offered(seen):
                hosting.host.attended[id] = deepcopy(attendance)
                hosting.now -= 1  # Nobody has been waited for any longer.
                assert hosting.outcome(name, {"id": id, **fields}, phone.caller).writes, name
                taken[fields.get("to") if name == "hand_over" else name] += 1
    assert set(taken) >= {"me", "bot", "free", "home", "deal_in", "leave", "undo", "end", "go_back"}


def offered(seen):
    plain = {
        "undo": ("undo", {"revision": seen["revision"]}),
        "play_off": ("rematch", {"play_off": True}),
    }
    plain |= {name: (name, {}) for name in ("end", "rematch", "go_back")}
    yield from (plain[offer] for offer in seen["may"] if offer in plain)
    for seat, each in enumerate(seen["seats"] + seen["bench"]):
        person = {"person": each["person"]}
        own = {"deal_in": person, "leave": {"name": each["name"]}, "rename": person | {"to": "Zed"}}
        for offer in seen["offers"].get(each["person"], ()):
            yield (
                (offer, own[offer]) if offer in own else ("hand_over", {"seat": seat, "to": offer})
            )


def test_the_pages_types_are_those_of_the_host():
    assert page_types.TARGET.read_text("utf-8") == page_types.text(), "run make types"
