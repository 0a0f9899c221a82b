"""The play loop: a game, and its rematches."""

from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from random import Random
from time import sleep

from shutthebox.analysis.strategies import bot_action, bots_of
from shutthebox.engine import recordfile, story
from shutthebox.engine.actions import Action
from shutthebox.engine.dice import UNFORESEEABLE, spoken
from shutthebox.engine.errors import IllegalAction
from shutthebox.engine.record import Record, dice_kind, undo_point
from shutthebox.engine.words import possessive, sentence
from shutthebox.terminal import drawing, saves
from shutthebox.terminal.prompts import ask_action
from shutthebox.terminal.screen import Screen
from shutthebox.terminal.waiting import solving

BOT_PAUSE = 0.7  # seconds, so that people can follow
COMMANDS = """\
Type tiles any way: 3 4, 3,4, 4+3 or 34.
hint  asks the coach
undo  takes back a flip, or with real dice any step
help  shows this
quit  stops; the game is saved"""


class _Undone(Exception):
    """The game has changed under the question that was being asked."""


class Sitting:
    def __init__(self, screen: Screen, record: Record, path: Path) -> None:
        self.screen = screen
        self.record = record
        self.path = path
        self.dice = dice_kind(record)
        self.bots = bots_of(record)
        self.carried = [0] * len(record.game.seats)  # chips from earlier games

    def run(self) -> None:
        self._keep(self.record)
        with suppress(EOFError, KeyboardInterrupt):
            self._show_position()
            while True:
                try:
                    self._step()
                except IllegalAction as error:
                    self.screen.say(sentence(error), "red")
                except _Undone:
                    self._show_position()
        self.screen.say()
        self.screen.say_whole(f"Saved in {self.path}")
        if not self.record.game.over and self.record.actions:
            self.screen.say("To go on: shutthebox play --resume")

    def _step(self) -> None:
        game = self.record.game
        if game.over:
            self._offer_rematch()
            return
        seat = game.next_seat
        if seat not in self.bots:
            self._play(ask_action(game, seat, self.dice, self._ask, self._rng()))
            return
        if self.screen.console.is_terminal:
            sleep(BOT_PAUSE)
        with solving(self.screen.say):
            action = bot_action(game, seat, self.bots[seat], self._rng(), self.record.goal)
        self._play(action)

    def _hint(self) -> None:
        from shutthebox.analysis.coach import advise

        with solving(self.screen.say):
            advice = advise(self.record.game, goal=self.record.goal)
        drawing.advice(self.screen, advice)

    def _rng(self) -> Random:
        """Seeded dice depend on the place in the game alone, so a resume or undo repeats them."""
        seed = self.record.notes.get("seed")
        return UNFORESEEABLE if seed is None else Random(f"{seed}:{len(self.record.actions)}")

    def _keep(self, record: Record) -> None:
        recordfile.save(record, self.path)
        self.record = record

    def _play(self, action: Action) -> None:
        self._keep(self.record.play(action))
        game = self.record.game
        kinds = {event.kind for event in game.events}
        if "throw" in kinds:
            drawing.dice(self.screen, game.events[0].dice)
        if "shut" in kinds:
            drawing.celebration(self.screen)
        for line in story.news(game)[: -1 if game.over else None]:
            self.screen.say(line)
        if kinds & {"stuck", "shut", "start", "end"}:
            self._show_position()
        elif "flip" in kinds:
            self._show_box()

    def _show_position(self) -> None:
        game = self.record.game
        self.screen.say()
        if any(seat.total or seat.score is not None for seat in game.seats) or game.over:
            drawing.scoreboard(self.screen, game, self.carried)
        if game.over:
            self.screen.say(story.ending(game), "bold green")
            return
        if stage := story.stage(game):
            self.screen.say(stage, "cyan")
        if not game.contenders:
            self._show_box()

    def _show_box(self) -> None:
        game, seat = self.record.game, self.record.game.next_seat
        if len(game.seats) > 1 and game.rules.order != "turns":
            self.screen.say(f"\n{possessive(story.names(game, [seat]))} box:")
        drawing.box(self.screen, game.rules, game.seats[seat].open)
        if game.seats[seat].must_flip:
            drawing.dice(self.screen, game.seats[seat].dice)
            self.screen.say(f"{story.names(game, [seat])} threw {spoken(game.seats[seat].dice)}.")

    def _ask(self, question: str) -> str:
        """Asks, and deals with the words that work at every prompt."""
        while True:
            match answer := self.screen.ask(question):
                case "quit" | "q" | "exit":
                    raise EOFError
                case "undo" | "u":
                    self._keep(
                        self.record.first(undo_point(self.record, dict.fromkeys(self.bots, 0)))
                    )
                    self.screen.say("Taken back.")
                    raise _Undone
                case "hint" | "h":
                    self._hint()
                case "help" | "?" | "rules":
                    game = self.record.game
                    for line in story.how_to_play(game.rules, len(game.seats)):
                        self.screen.say(line)
                    self.screen.say(COMMANDS, "dim")
                case _:
                    return answer

    def _offer_rematch(self) -> None:
        answer = self._ask("Rematch? (y/n)")
        if answer in ("n", "no"):
            raise EOFError
        if answer not in ("y", "yes"):
            raise IllegalAction("Type y or n")
        last = self.record
        self.carried = [a + b for a, b in zip(self.carried, last.game.chips, strict=True)]
        notes = dict(last.notes)
        if notes.get("seed") is not None:
            notes["seed"] = self._rng().getrandbits(32)
        self.path = saves.claim_beside(self.path)
        self._keep(replace(last.first(0), notes=notes))
        self._show_position()
