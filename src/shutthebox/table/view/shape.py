"""What a view holds. The API's description and the page's types are made from these classes."""

import sys
from collections.abc import Sequence
from typing import Literal, NotRequired

from shutthebox.engine.box import Tiles
from shutthebox.engine.dice import Dice
from shutthebox.engine.options import Value
from shutthebox.table.recent import Row
from shutthebox.table.table import Status
from shutthebox.table.view.offers import PersonOffer, TableOffer

if sys.version_info >= (3, 12):
    from typing import TypedDict
else:  # Pydantic cannot read 3.11's own.
    from typing_extensions import TypedDict

Holder = Literal["device", "bot", "stand-in", "nobody"]


class SeatBox(TypedDict):
    """What a seat's box shows, and what may be done with it."""

    whole_turn: bool  # it is to enter the tiles left on a wooden box
    throws: tuple[int, ...]
    usual_throw: int | None  # for a key that throws without asking how many dice
    needed: str  # what that throw has to be, late in a turn and with hints on
    flips: tuple[Tiles, ...]
    open: Tiles
    dice: Dice
    makes: list[tuple[int, str]]  # where the dice can count as several numbers, each with its sum
    answering: bool  # its player is working out a throw, and has not been told if it is stuck
    flipped: Tiles  # in answer to the latest throw
    other_ways: list[Tiles]  # to make the same number, where the players do the sums
    left: Tiles | None  # the box as its last turn ended, until its next throw
    why_stuck: str  # if a throw ended that turn
    scoring: str  # how the tiles left come to its score
    turns: int  # how many have been scored
    out: bool
    gone: bool  # the player has left the game
    still_plays: bool  # the game could yet wait for it
    opens: bool
    role: str


class SeatView(SeatBox):
    """One seat. Whatever the viewer may not see is null, or as it was before the game began."""

    step: int
    person: str
    name: str
    colour: int
    sums: bool  # the player works each throw out for themselves
    unnamed: bool  # the player gave no name, and is spoken to as "you"
    held_by: Holder
    free: bool
    sitting_out: bool  # it is not to be dealt into the next game
    removed: bool  # by the teacher, so that it is not to be shown
    last_score: int | None
    score: int | None  # this round's
    shown_score: int | None  # the one number to put beside the name
    place: int | None  # from 1; those who are level share one


class BenchView(TypedDict):
    """Someone at the evening who has no seat in this game."""

    person: str
    name: str
    colour: int
    sums: bool
    chips: int
    sitting_out: bool


class KnockView(TypedDict):
    """A name that is waiting at a class's door."""

    id: str
    name: str
    known: bool  # a pupil of that name is here already, and would be put back in their seat


class RemarkView(TypedDict):
    """Something that was done to the table, such as a correction."""

    revision: int
    kind: str
    player: str
    words: str


class Standing(TypedDict):
    """How one person did in a challenge."""

    name: str
    scores: list[int] | None  # in the rounds that the viewer has finished; null until known
    place: int | None  # once the viewer has finished
    own: bool


class ChallengeView(TypedDict):
    asker: str
    name: str  # that the player has given
    for_class: bool
    collects: bool  # it is the teacher's
    standings: list[Standing]  # until the end, only the others


class Layout(TypedDict):
    """What the rules ask of a front end."""

    scored: bool
    score_label: str  # what each `shown_score` counts, if there are any
    several_rounds: bool
    rounds: int | None  # if that is known from the start
    for_chips: bool
    for_points: bool  # totals add up, but decide nothing
    shared_box: bool
    box_each: bool  # every player's box is in play at the same time
    at_once: bool
    own_pace: bool


class Story(TypedDict):
    """How the players stand against each other. It is empty for one who may not see them all."""

    winners: tuple[int, ...]
    round_winners: tuple[tuple[int, ...], ...]
    starter: int | None  # once the roll-off is over
    stage: str
    ending: str
    log: list[tuple[int, str]]  # the latest actions' numbers, with their news
    reckoning: str  # who the latest action put out, or gave the round or the chips
    held: list[tuple[int, int, int]]  # the round, seat and score of turns that await a missing one


class Latest(TypedDict):
    """The latest action that the viewer may see."""

    actions: int  # how many such there have been
    actor: int | None
    events: list[str]
    news: str  # without the ending


class SharedView(Story, Latest):
    """What is the same for all who may see the same seats, and who read the same language."""

    id: str
    revision: int
    status: Status
    over: bool
    totals: Sequence[int | None]
    chips: Sequence[int | None]
    to_move: tuple[int, ...]
    seats: list[SeatView]
    sheet: Sequence[Row]  # for each round begun, each seat's score
    bench: list[BenchView]
    remarks: list[RemarkView]
    rules: dict[str, Value]
    layout: Layout
    tiles: Tiles
    fresh: Tiles  # those open on a fresh box
    dice: str
    hints: bool
    open: bool
    day: str | None  # if it is a day's game
    challenge: ChallengeView | None  # if it is a challenge, as a day's game is
    led: bool  # only its maker runs it, as a teacher does
    sums: bool  # everyone does the sums themselves, but for those set otherwise
    ranking: bool
    door_closed: bool
    over_days: bool
    dated: float | None  # when it was played, if it is being entered later
    finished: float | None  # when it first ended
    takes_latecomers: bool
    full: bool
    roll_off: bool
    play_off: bool
    previous: str | None
    rematch: str | None  # the table that this one leads on to
    stands: bool  # the game there has started


class Heartbeat(TypedDict):
    """What can change with no new revision: who is there, and so what this device is offered."""

    away: Sequence[int]
    replaceable: Sequence[int]  # the table has waited long enough for these
    enterable: Sequence[int]  # others' seats whose kept score it may enter
    maker_here: bool
    may: list[TableOffer]
    offers: dict[str, list[PersonOffer]]  # by person


class View(SharedView, Heartbeat):
    """A table as one device sees it."""

    yours: list[int]
    benched: list[int]  # the indices in `bench` of this device's own people
    lost: list[int]  # seats that have been taken from it
    maker: bool
    leads: bool  # it may run the table
    pupil: bool  # it is at a class's table, and sees only its own play
    projector: bool
    barred: bool  # the teacher has taken it out, so that its names wait for her
    knocks: list[KnockView]  # for a teacher, all of them; for a pupil, their own
    group: str | None  # the id of the evening's group on this device


class AdvisedChoice(TypedDict):
    """A flip, or else a number of dice."""

    flip: NotRequired[list[int]]
    dice: NotRequired[int]
    value: float


class Advice(TypedDict):
    measure: str
    exact: bool  # the measure is the player's real aim
    choices: list[AdvisedChoice]  # best first
    words: str
    rule: str | None  # the rule of thumb that finds the best choice, or "exception"
    lines: list[str]  # the same words in two parts: the reason, and then the figures
