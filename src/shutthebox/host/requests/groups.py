"""Requests that run a group: its name, its seasons, who is who, and its evenings."""

from collections.abc import Sequence
from dataclasses import replace
from typing import TypedDict

from shutthebox.engine.errors import InvalidRules
from shutthebox.engine.game import WHOLE_TURNS_NEED
from shutthebox.engine.players import loosely
from shutthebox.engine.presets import preset
from shutthebox.engine.rules import STANDARD
from shutthebox.host.call import Call
from shutthebox.host.declaring import request
from shutthebox.host.groups import Groups, Wanted, relist
from shutthebox.host.requests.challenges import challenge
from shutthebox.host.requests.finding import with_unused_code
from shutthebox.reports.history.count import Game
from shutthebox.reports.history.group import Period, regulars, usual_game
from shutthebox.reports.history.league import league
from shutthebox.table.challenge import rules_alone
from shutthebox.table.commands import starting
from shutthebox.table.evening import Evening, moment
from shutthebox.table.group import Group, Season
from shutthebox.table.refusals import NotNow
from shutthebox.table.table import Table
from shutthebox.table.view.shape import View
from shutthebox.text.message import Text, t, tn
from shutthebox.text.names import called

_A_DAY = 24 * 3600  # seconds


@request(writes=True, rate="tables")
def name_group(call: Call, name: str, group: str | None = None) -> str:
    """Renames a group or, if none is given, finds or makes one by that name. Gives its id."""
    found = Groups(call)
    if group:
        return found.named(found.one(group), name).id
    return found.save(replace(found.find_or_make(Wanted(name=name), False), met=call.now)).id


# Seasons


@request(writes=True)
def close_season(call: Call, group: str) -> None:
    """Ends a group's season, keeping its league as it stands, and begins the next season."""
    found = Groups(call).sort_evenings()
    own = found.one(group)
    games = Period().games(own, found.games(own))
    if not games:
        raise NotNow(t("This season has no games yet"))
    # An evening from paper is dated tonight, and another phone's clock may be fast.
    season = Season(own.season_began, max(call.now, games[-1].entry.played + 1), league(games))
    found.edit(own, seasons=(*own.seasons, season))


@request(writes=True)
def reopen_season(call: Call, group: str, until: float) -> None:
    """Takes back the closing of the latest season, which is the one that ended at `until`."""
    found = Groups(call)
    if (own := found.one(group)).season_began == until:
        found.edit(own, seasons=own.seasons[:-1])


# Who is who


class Joining(TypedDict):
    possible: bool
    words: Text


@request(writes=True)
def preview_same_person(call: Call, group: str, name: str, other: str) -> Joining:
    """Says what would follow from counting one name's games as another's, or why they cannot be."""
    found = Groups(call).sort_evenings()
    own = found.one(group)
    return _joining(own, found.games(own), name, other)


@request(writes=True)
def same_person(call: Call, group: str, name: str, other: str | None = None) -> None:
    """Counts one name's games as another's. Without `other`, it separates that name again."""
    found = Groups(call).sort_evenings()
    own = found.one(group)
    if other and not (joining := _joining(own, found.games(own), name, other))["possible"]:
        raise NotNow(joining["words"])
    others = {old: new for old, new in own.same_as.items() if loosely(old) != loosely(name)}
    found.edit(own, same_as=others | {name: other} if other else others)


def _joining(group: Group, games: Sequence[Game], name: str, other: str) -> Joining:
    theirs = [each for each in games if any(line.name in (name, other) for line in each.lines)]
    lines = [line for each in theirs for line in each.lines if line.name in (name, other)]
    people = {line.name for line in lines if not line.bot}
    if people != {name, other} or name == other:
        raise NotNow(t("That player is no longer here"))
    names = {"name": called(name), "other": called(other)}
    if len(lines) > len(theirs):
        met = t("{name} and {other} have played each other, so they are two people.", **names)
        return {"possible": False, "words": met}
    words = tn(
        "{name}'s {count} game will count as {other}'s, who will then have won {wins} of {games}.",
        "{name}'s {count} games will count as {other}'s, who will then have won {wins} of {games}.",
        count=sum(line.played for line in lines if line.name == name),
        wins=sum(line.won for line in lines),
        games=sum(line.played for line in lines),
        **names,
    )
    return {"possible": True, "words": words}


# Evenings


@request(writes=True, rate="tables")
def next_evening(call: Call, group: str, dated: str | None = None) -> View:
    """Opens a lobby with a group's people and its usual game.

    An evening that is `dated` was played earlier, and its scores are being copied from paper.
    """
    found = Groups(call).sort_evenings()
    own = found.one(group)
    games = found.games(own)
    usual = usual_game(games) if games else None
    last = call.table(usual.entry.id) if usual else None
    if own.is_class and (last.collects if last else not call.state.site()):
        return _next_hand_out(call, own, last)
    table = with_unused_code(call, lambda: _lobby(call, own, last, _checked(call, dated)))
    if usual and last and not own.is_class:
        came = {line.name: last.players[line.seat] for line in usual.lines}
        table = starting.with_regulars(table, regulars(games), came)
    return call.show(call.save(found.with_new(table, Wanted(own.id))))


def _next_hand_out(call: Call, group: Group, last: Table | None) -> View:
    """Makes the next challenge for a class that plays by a link, set up like its last one."""
    if not (last and last.challenge):
        return challenge(call, {}, for_class=True, sums=True, group=Wanted(group.id))
    rules, own_dice = rules_alone(last.rules).to_dict(), last.challenge.own_dice
    sums, wanted = last.evening.sums, Wanted(group.id)
    return challenge(call, rules, for_class=True, own_dice=own_dice, sums=sums, group=wanted)


def _lobby(call: Call, group: Group, last: Table | None, dated: str | None) -> Table:
    """Sets a table up as the last one was. A new club keeps score, and a new class has a lesson."""
    if dated:
        whole_turns = last and all(
            getattr(last.rules, e) in fit for e, fit in WHOLE_TURNS_NEED.items()
        )
        rules = last.rules if last and whole_turns else STANDARD
        return starting.lobby(call.device, rules, "score-only").with_evening(dated=dated)
    if not last:
        rules, dice = (preset("lesson"), "app") if group.is_class else (STANDARD, "score-only")
        return starting.lobby(call.device, rules, dice, open=group.is_class, led=group.is_class)
    shared = bool(call.state.site()) and last.evening.open
    table = starting.lobby(
        call.device, last.rules, last.dice_kind, shared or group.is_class, group.is_class
    )
    not_let_back_in = tuple(each for each in last.evening.barred if not last.evening.on(each))
    return replace(table, hints=last.hints).with_evening(
        sums=last.evening.sums, over_days=shared and last.evening.over_days, barred=not_let_back_in
    )


def _checked(call: Call, dated: str | None) -> str | None:
    if dated and moment(dated) > call.now + _A_DAY:
        raise InvalidRules(t("That day has not come yet"))
    return dated


@request(writes=True)
def move_evening(call: Call, evening: str, to: Wanted) -> str:
    """Puts an evening in another group, and gives that group's id."""
    found, (own, began) = Groups(call), _own_evening(call, evening)
    found.move(own, group := found.find_or_make(to, own.led), began)
    return group.id


@request(writes=True)
def date_evening(call: Call, evening: str, dated: str) -> None:
    """Sets the date of an evening. Only its maker may, since the date changes for everyone."""
    own, _ = _own_evening(call, evening)
    if own.maker != call.device:
        raise NotNow(t("Only whoever made this table can do that"))
    relist(call, replace(own, dated=_checked(call, dated)))


def _own_evening(call: Call, id: str) -> tuple[Evening, float]:
    """Gives one of the evenings in the caller's groups, and the time of its first game."""
    if all(call.rows([f"evening {id}"])):
        evening = call.evening(id)
        call.rows(f"entry {each}" for each in evening.tables)
        entries = [e for e in map(call.entry, evening.tables) if e and e.status == "over"]
        if entries and call.device in evening.groups:
            return evening, entries[0].played
    raise NotNow(t("That evening is in none of this device's groups"))
