"""The `crapette` command: a named command if the first word is one, and otherwise the window."""

import argparse
import gc
import io
import os
import sys
from argparse import ArgumentParser, Namespace
from collections.abc import Callable, Sequence
from contextlib import ExitStack
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from crapette import __version__
from crapette.ai import Level
from crapette.engine import RULE_SETS, InvalidInputError
from crapette.play import daily
from crapette.play.game import Game
from crapette.play.setup import Player, Setup

if TYPE_CHECKING:
    from crapette.online.links import Link

_PERSON = "human"


class _Command(NamedTuple):
    """`run` imports what it needs itself, so that no command pays for another's modules."""

    help: str
    run: Callable[[Namespace], int]
    add_arguments: Callable[[ArgumentParser], object] = lambda parser: None


def main(arguments: Sequence[str] | None = None) -> int:
    if getattr(sys, "frozen", False):
        import multiprocessing

        # In the packaged app, a worker process starts here too.
        multiprocessing.freeze_support()
    words = list(sys.argv[1:] if arguments is None else arguments)
    try:
        if not words or words[0] not in _COMMANDS:
            return _window(words)
        command = _COMMANDS[words[0]]
        parser = ArgumentParser(f"crapette {words[0]}", description=command.help)
        command.add_arguments(parser)
        return command.run(parser.parse_args(words[1:]))
    except KeyboardInterrupt:
        return 130


def _engine(_chosen: Namespace) -> int:
    from crapette.protocol import serve

    return serve(sys.stdin.buffer, sys.stdout.buffer)


def _verify(chosen: Namespace) -> int:
    from crapette.records import RecordError, file_bytes, verify_record

    if isinstance(sys.stdout, io.TextIOWrapper):
        # A name must not stop the report on a console that lacks its letters.
        sys.stdout.reconfigure(errors="backslashreplace")
    try:
        summary = verify_record(file_bytes(chosen.file))
    except (OSError, RecordError) as error:
        return _complain(chosen.file, error)
    print(summary)
    return 0


def _review(chosen: Namespace) -> int:
    import json

    from crapette.records import RecordError, file_bytes, read_record
    from crapette.ui.review.command import review_as_json

    try:
        found = review_as_json(read_record(file_bytes(chosen.file)), chosen.seat - 1)
    except (OSError, RecordError, InvalidInputError) as error:
        return _complain(chosen.file, error)
    print(json.dumps(found))
    return 0


def _review_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("file", metavar="FILE", type=Path)
    parser.add_argument("--seat", type=int, choices=(1, 2, 3), default=1, help="default: 1")


def _complain(file: Path, error: Exception) -> int:
    print(f"{file}: {error.strerror if isinstance(error, OSError) else error}", file=sys.stderr)
    return 1


def _arena(chosen: Namespace) -> int:
    from crapette.arena.bouts import Terms
    from crapette.arena.command import run_arena

    names = (chosen.first, chosen.second)
    rules, target = RULE_SETS[chosen.rules], chosen.to if chosen.matches else 0
    terms = Terms(names, rules, chosen.players, chosen.seed, chosen.timeout, target)
    try:
        return run_arena(terms, chosen.matches or chosen.hands, chosen.jobs)
    except InvalidInputError as error:
        print(f"crapette arena: {error}", file=sys.stderr)
        return 2


def _arena_arguments(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("first", help="a level such as easy or hard, greedy, planner, or a command line in quotes")
    add("second", help="the same; with three players it takes two seats")
    add("--rules", type=str.lower, choices=RULE_SETS, default="modern", help="default: modern")
    add("--players", type=int, choices=(2, 3), default=2, help="default: 2")
    length = parser.add_mutually_exclusive_group().add_argument
    length("--hands", type=_count, default=200, metavar="N", help="single hands; default: 200")
    length("--matches", type=_count, metavar="N", help="play so many matches instead")
    add("--to", type=_count, default=300, metavar="POINTS", help="wins a match; default: 300")
    add("--seed", default="arena", metavar="TEXT", help="deal N has the seed TEXT-N")
    add("--jobs", type=_count, default=os.cpu_count() or 1, metavar="N", help="default: all cores")
    add("--timeout", type=_count, default=10, metavar="SECONDS", help="for an answer; default: 10")


def _count(text: str) -> int:
    if not (text.isdecimal() and len(text) < 7 and int(text)):
        raise argparse.ArgumentTypeError(f"{text} is not a number from 1 to 999999")
    return int(text)


def _serve(chosen: Namespace) -> int:
    from crapette.online.server.command import serve

    return serve(chosen)


def _serve_arguments(parser: ArgumentParser) -> None:
    from crapette.online.server.command import add_arguments

    add_arguments(parser)


def _tunnel(chosen: Namespace) -> int:
    from crapette.online.tunnel.command import visit

    return visit(" ".join(chosen.code))


_COMMANDS = {
    "arena": _Command("play two computer players against each other", _arena, _arena_arguments),
    "engine": _Command("referee hands over JSON lines on standard input and output", _engine),
    "review": _Command(
        "print the coach's review of a record's last hand, as JSON", _review, _review_arguments
    ),
    "serve": _Command("run a server for online play", _serve, _serve_arguments),
    "tunnel": _Command(
        "reach the server that gave out a code, at an address on this machine",
        _tunnel,
        lambda parser: parser.add_argument("code", metavar="CODE", nargs="+"),
    ),
    "verify": _Command(
        "replay a record and print its result, or say why it is wrong",
        _verify,
        lambda parser: parser.add_argument("file", metavar="FILE", type=Path),
    ),
}


def _window(words: Sequence[str]) -> int:
    parser = _window_parser()
    try:
        start = _start(chosen := parser.parse_args(words))
    except InvalidInputError as error:
        parser.error(str(error))
    if isinstance(start, Path):
        # A window that is open already may have been started from another folder.
        chosen.opening = str(start.absolute())
    defaults = vars(parser.parse_args([]))
    os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")
    # Modules make many objects and no garbage, so collecting would only delay the menu.
    gc.disable()
    from crapette.storage.home import home_directory
    from crapette.storage.opening import open_store

    home = home_directory()
    with ExitStack() as held:
        held.callback(gc.enable)
        try:
            if not (store := open_store(home, vars(chosen), held)):
                return 0
        except OSError:
            from crapette.ui.launch import say_no_answer

            say_no_answer(home)
            return 1
        from crapette.ui.launch import launch

        gc.freeze()
        gc.enable()
        return launch(start, store.result(), lambda later: _start(Namespace(**defaults | later)))


def _window_parser() -> ArgumentParser:
    commands = (f"  {name:8}{command.help}" for name, command in _COMMANDS.items())
    parser = ArgumentParser(
        "crapette",
        description="Russian Bank. With no arguments the window opens at the menu;\n"
        "with --rules, --vs, --seed or --daily it goes straight into a hand.",
        epilog="\n".join(["commands (crapette COMMAND --help says more):", *commands]),
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )
    parser.add_argument(
        "opening",
        metavar="FILE|CODE|LINK",
        nargs="?",
        help="a record to replay, or a table to join",
    )
    parser.add_argument("--version", action="version", version=f"crapette {__version__}")
    parser.add_argument("--rules", type=str.lower, choices=RULE_SETS, help="default: modern")
    opponents = [*(level.value for level in Level), _PERSON]
    parser.add_argument("--vs", type=str.lower, choices=opponents, help="default: medium")
    parser.add_argument("--seed", metavar="TEXT", help="the same text always deals the same cards")
    parser.add_argument(
        "--daily", action="store_true", help="today's challenge, by your usual rules or --rules"
    )
    return parser


def _start(chosen: Namespace) -> "Game | daily.Today | Path | Link | str | None":
    if chosen.daily:
        if (chosen.opening, chosen.vs, chosen.seed) != (None, None, None):
            raise InvalidInputError(
                "--daily has its own deal and opponent: only --rules goes with it"
            )
        return daily.Today(RULE_SETS.get(chosen.rules))
    dealing = (chosen.rules, chosen.vs, chosen.seed) != (None, None, None)
    if chosen.opening is None:
        return _game(chosen) if dealing else None
    if dealing:
        raise InvalidInputError(f"{chosen.opening} cannot go with --rules, --vs or --seed")
    # Unlike Path.exists, this has an answer for a name too long to be a file's.
    if os.path.exists(chosen.opening):  # noqa: PTH110
        return Path(chosen.opening)
    return _link(chosen.opening)


def _link(text: str) -> "Link | str":
    from crapette.online.codes import meant_as_code
    from crapette.online.errors import OnlineError
    from crapette.online.links import meant_as_link, read_link

    if meant_as_code(text):
        return text
    if not meant_as_link(text):
        known = ", ".join(_COMMANDS)
        raise InvalidInputError(f"{text} is not a file, a link or a command ({known})")
    try:
        return read_link(text)
    except OnlineError as error:
        raise InvalidInputError(str(error)) from None


def _game(chosen: Namespace) -> Game:
    rules = RULE_SETS[chosen.rules or "modern"]
    opponent = Player() if chosen.vs == _PERSON else Player(level=Level(chosen.vs or "medium"))
    return Game(Setup(rules=rules, players=(Player(), opponent), target=rules.target), chosen.seed)
