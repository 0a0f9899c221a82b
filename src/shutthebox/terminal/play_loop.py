"""The play loop: a game, and its rematches."""

from collections.abc import Callable, Sequence
from contextlib import nullcontext, suppress
from datetime import date
from pathlib import Path
from random import Random
from time import sleep

from shutthebox.engine import rulebook, saving, story
from shutthebox.engine.dice import UNFORESEEABLE, as_sum
from shutthebox.engine.errors import IllegalAction, InvalidRules
from shutthebox.engine.record import Record
from shutthebox.table import permissions
from shutthebox.table.commands import (
    corrections,
    handover,
    next_game,
    playing,
    seating,
    starting,
    undoing,
)
from shutthebox.table.formats import saved_game
from shutthebox.table.refusals import NotAllowed, NotNow, enforce
from shutthebox.table.table import Table
from shutthebox.table.view.build import view
from shutthebox.terminal import drawing, saves
from shutthebox.terminal.prompts import (
    ask_move,
    ask_turn,
    ask_whole_turn,
    seat_named,
    spaced,
    whose,
)
from shutthebox.terminal.screen import Screen
from shutthebox.terminal.waiting import SolvingAhead
from shutthebox.text.names import called
from shutthebox.text.safe import complaint
from shutthebox.text.values import joined

DEVICE = "terminal"  # It holds every person's seat.
BOT_PAUSE = 0.7  # seconds, so that people can follow
HINTED = 5  # choices that a hint lists, so that its advice stays on the screen
QUIT = ("quit", "q", "exit")
COMMANDS = """\
Type tiles any way: 3 4, 3,4, 4+3, 34, 1-3 or all.
hint          asks the coach
undo          takes back your tiles, or with real dice any step
sheet         shows every round's scores
correct NAME  changes a turn of a kept score
starts NAME   says who starts a kept score
leave NAME    takes a player out of the game
join NAME     deals a player into the next game
help          shows this
quit          stops; the game is saved"""
DAILY_COMMANDS = "Type tiles any way: 3 4, 3,4, 4+3 or 34. Type quit to stop: the game is saved."


class _Moved(Exception):
    """The game has changed under the question that was being asked."""


class PlayLoop:
    def __init__(self, screen: Screen, table: Table, path: Path) -> None:
        self.screen, self.path = screen, path
        self._take(table)
        self.solving = SolvingAhead(table.record_so_far())

    def run(self) -> None:
        if self.table.has_perfect_bot:
            self.solving.start()
        saving.sweep(self.path.resolve().parent)
        with suppress(EOFError, KeyboardInterrupt):
            self._show_position()
            while True:
                try:
                    self._step()
                except (IllegalAction, InvalidRules, NotAllowed, NotNow) as error:
                    self.screen.say(complaint(str(error)), "red")
                except _Moved:
                    self._show_position()
        self.screen.say()
        self.screen.say_whole(f"Saved in {self.path}")
        if saves.resumable(saved_game.to_record(self.table)):
            self.screen.say("To go on: shutthebox play --resume")

    def _keep(self, table: Table, save: Callable[[Record, Path], Path] = saves.keep) -> None:
        """Saves a table and then makes it the current one, so that nothing unsaved is shown."""
        while True:
            try:
                self.path = save(saved_game.to_record(table), self.path)
                break
            except OSError as error:
                if not self._try_again(error):
                    raise
        self._take(table)

    def _try_again(self, error: OSError) -> bool:
        self.screen.say(complaint(f"Cannot save {error.filename}: {error.strerror}"), "red")
        with suppress(EOFError, KeyboardInterrupt):
            question = "All but this step is saved. Press Enter to try again, or type quit."
            return self.screen.ask(question) not in QUIT
        return False

    def _take(self, table: Table) -> None:
        self.table, self.game, self.view = table, table.record_so_far().game, view(table, DEVICE)

    def _rng(self) -> Random:
        """Gives the source of the next dice.

        Seeded dice depend only on the number of actions so far, so a resume or an undo repeats
        them.
        """
        record = self.table.record_so_far()
        seed = record.notes.get("seed")
        point = f"{seed}:{len(record.actions)}".encode(errors="surrogatepass")
        return UNFORESEEABLE if seed is None else Random(point)

    def _step(self) -> None:
        if self.view["over"] and self.table.day:
            self._show_card()
            raise EOFError
        if self.view["over"]:
            self._offer_rematch()
            return
        seat, actions = self.game.next_seat, self.view["actions"]
        if seat in self.table.bots_due():
            if self.screen.console.is_terminal:
                sleep(BOT_PAUSE)
            is_perfect = self.table.strategy(seat) == "optimal"  # No other bot needs the solve.
            with self.solving.finished() if is_perfect else nullcontext():
                played = playing.play_bot(self.table, seat, self._rng())
            self._keep(played)
        else:
            move = ask_move(self.view, seat, self.table.rules, self._ask)
            step, today = self.view["seats"][seat]["step"], str(date.today())
            self._keep(playing.act(self.table, DEVICE, step, move, self._rng(), today=today))
        for number, words in self.view["log"][:-1]:  # This move may have let held turns be played.
            if number > actions:
                self.screen.say(words)
        self._show_news()

    def _show_card(self) -> None:
        from shutthebox.analysis.review import review
        from shutthebox.reports.card import card

        drawing.card(
            self.screen,
            card(self.table, review(self.table.record_so_far()), (), saves.daily_tries()),
        )

    def _offer_rematch(self) -> None:
        answer = self._ask("Rematch? (y/n)")
        if answer in ("n", "no"):
            raise EOFError
        if answer not in ("y", "yes"):
            raise IllegalAction("Type y or n")
        seeded = self.table.record_so_far().notes.get("seed") is not None
        notes = {"seed": self._rng().getrandbits(32)} if seeded else {}
        following = next_game.rematch(self.table, DEVICE, notes, pass_start=True)
        if not following.record:
            raise IllegalAction("Too few players are left for this game: type join and a name")
        self._keep(following, saves.begin_beside)
        self._show_position()

    def _ask(self, question: str, choices: Sequence[str] = ()) -> str:
        """Asks a question, and carries out any command that is typed in place of an answer."""
        while True:
            answer = self.screen.ask(question, choices)
            command, _, name = answer.partition(" ")
            match answer:
                case word if word in QUIT:
                    raise EOFError
                case "undo" | "u":
                    self._keep(undoing.undo(self.table, DEVICE, self.table.revision))
                    self.screen.say(self.view["remarks"][-1]["words"])
                    raise _Moved
                case _ if command == "leave":
                    self._leave(name)
                    raise _Moved
                case _ if command == "join":
                    self._join(self.screen.as_typed.partition(" ")[2].strip())
                case _ if command == "correct":
                    self._correct(name)
                    raise _Moved
                case _ if command == "starts":
                    person = self.table.seats[seat_named(self.view, name, "starts")].person
                    self._keep(starting.choose_starter(self.table, DEVICE, person))
                    raise _Moved
                case "sheet":
                    drawing.sheet(self.screen, self.view)
                case "hint" | "h":
                    self._hint()
                case "help" | "?" | "rules":
                    for paragraph in rulebook.how_to_play(self.table.rules, len(self.game.seats)):
                        self.screen.say(paragraph)
                    self.screen.say(DAILY_COMMANDS if self.table.day else COMMANDS, "dim")
                case _:
                    return answer

    def _hint(self) -> None:
        seat, record = self.game.next_seat, self.table.record_in_play()
        enforce(permissions.why_not_hint(self.table, DEVICE, seat))
        with self.solving.finished():
            from shutthebox.analysis.coach import hint

            advice = hint(record.game, seat, record.goal)
        drawing.advice(self.screen, advice, most=HINTED)

    def _join(self, name: str) -> None:
        if not name:
            raise IllegalAction("Type join and a name")
        self._keep(seating.arrive(self.table, DEVICE, name))
        self.screen.say(f"{called(name)} is in the next game.")

    def _leave(self, name: str) -> None:
        if (waiting := self.table.evening.called(name)) and waiting in self.table.bench:
            self._keep(seating.leave(self.table, DEVICE, waiting.name))
            self.screen.say(f"{called(waiting.name)} is not in the next game.")
            return
        seat, actions = seat_named(self.view, name, "leave"), self.view["actions"]
        leaver = called(self.table.names[seat])
        self._keep(handover.hand_over(self.table, DEVICE, seat, "home"))
        played = self.view["actions"] > actions
        news = story.news(self.game, self.table.you) if played else [f"{leaver} has gone."]
        for sentence in news:
            self.screen.say(sentence)

    def _correct(self, words: str) -> None:
        if self.view["dice"] != "score-only":
            raise IllegalAction("Only a kept score can be corrected: type undo instead")
        turn = ask_turn(self.view, words, self._ask)
        was = corrections.preview(self.table, turn)
        entered = spaced(was["left"]) if was["left"] else f"a score of {was['score']}"
        self.screen.say(f"It was entered as {entered if was['score'] else 'shut'}.")
        entry = ask_whole_turn(f"Round {turn.round}.", turn.seat, self.table.rules, self._ask)
        preview = corrections.preview(self.table, turn, entry)
        if preview["chips"]:
            self.screen.say(preview["chips"])
        if consequences := preview["consequences"]:
            self.screen.say(joined(consequences), "yellow")
            if self._ask("Correct it? (y/n)") not in ("y", "yes"):
                self.screen.say("Nothing has changed.")
                return
        self._keep(corrections.correct(self.table, DEVICE, self.table.revision, turn.round, entry))
        drawing.sheet(self.screen, self.view)

    def _show_news(self) -> None:
        kinds = set(self.view["events"])
        if "throw" in kinds:
            drawing.dice(self.screen, self.game.events[0].dice)
        if "shut" in kinds:
            drawing.celebration(self.screen)
        for sentence in story.news(self.game, self.table.you):
            self.screen.say(sentence)
        if kinds & {"stuck", "shut", "score", "start", "end"}:
            self._show_position()
        elif "flip" in kinds:
            self._show_box()

    def _show_position(self) -> None:
        view = self.view
        self.screen.say()
        scored = any(seat["shown_score"] is not None for seat in view["seats"])
        if scored or any(view["chips"]) or view["over"]:
            drawing.scoreboard(self.screen, view)
        if view["over"]:
            self.screen.say(view["ending"], "bold green")
            return
        if view["stage"]:
            self.screen.say(view["stage"], "cyan")
        if not view["roll_off"]:
            self._show_box()

    def _show_box(self) -> None:
        seat = self.view["seats"][self.game.next_seat]
        if self.view["layout"]["box_each"]:
            self.screen.say(f"\n{whose(seat)} box:")
        drawing.box(self.screen, self.table.rules, seat["open"])
        if seat["flips"]:
            drawing.dice(self.screen, seat["dice"])
            self.screen.say(f"{called(seat['name'])} rolled {as_sum(seat['dice'])}.")
