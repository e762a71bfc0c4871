"""What goes wrong online, and how a hand ended there, in plain sentences."""

from crapette.engine import TURN, Action, Move, Position
from crapette.engine.turns import moved_event
from crapette.online import features
from crapette.online.client.fairness import Flaw
from crapette.online.client.updates import Seated, Sitter
from crapette.online.errors import Code, OldServerError, OnlineError
from crapette.online.messages import Forfeit, Parting, TableKind
from crapette.play.setup import MAX_NAME
from crapette.ui.online import tunnel_words
from crapette.ui.text import naming
from crapette.ui.text.happenings import move_words
from crapette.ui.text.i18n import _


def trouble(code: Code) -> str:
    return {
        Code.MALFORMED: _("The server did not understand this version of Crapette."),
        Code.TOO_BIG: _("That was too much for the server to take in one message."),
        Code.TOO_FAST: _("The server asks you to slow down. Try again in a moment."),
        Code.VERSION: _("The server runs another version of Crapette. One of you must update."),
        Code.BAD_NAME: _("Type your name first: 1 to {most} characters.").format(most=MAX_NAME),
        Code.SERVER_FULL: _("The server is full. Try again later."),
        Code.ADDRESS_LIMIT: _("The server takes no more players or tables from your network."),
        Code.REPLACED: _("You have connected from another window, so this one was cut off."),
        Code.NO_SUCH_TABLE: _("That table has closed, or never existed. Ask for a new link."),
        Code.TABLE_FULL: _("Every seat at that table is taken."),
        Code.SEATED: _("You already have a seat at a table. Finish that game or leave it first."),
        Code.NOT_SEATED: _("You no longer have a seat at that table."),
        Code.NOT_YOUR_TURN: _("It is not your turn."),
        Code.NOT_ALLOWED: _("That is not allowed at this table now."),
        Code.STALE: _("The table changed before your move arrived. Try again."),
        Code.ILLEGAL: _("The server refused that move as against the rules."),
        Code.INTERNAL: _("Something went wrong in the connection or the server. Try again."),
        Code.CHAT_LIMIT: _("That was not sent. Wait a moment before you say more."),
        Code.AWAY: _("Play goes on when everybody is back at the table."),
        Code.BAD_LINK: _("That is not one whole link. It ends in # and 26 letters and digits."),
        Code.BAD_ADDRESS: _(
            "That is not a server’s address. Write it like 192.168.1.20:8765 or play.example.org."
        ),
        Code.UNREACHABLE: _(
            "Nobody answers there. The host must have Crapette open, be on your network, and let it"
            " through their firewall. A club’s server must be running."
        ),
        Code.HOST_CLOSED: _("The host has closed the game."),
        Code.SERVER_CLOSED: _("The server has been switched off."),
        Code.CERTIFICATE: _("The server’s certificate is not trusted, so nothing was sent to it."),
        Code.BAD_SERVER: _("What answered is not a Crapette server, or it broke the rules."),
        Code.PENDING: _("The server has not answered your last move yet."),
        Code.UNKNOWN: _("The server refused that, for a reason that this version does not know."),
        **tunnel_words.troubles(),
        Code.CANNOT_LISTEN: _("Crapette cannot host here: its network port is taken or blocked."),
        Code.DATABASE_IN_USE: _("Another Crapette window on this computer is hosting already."),
        Code.DATABASE: _(
            "Crapette cannot host, because it cannot use hosted.sqlite, beside your settings. Free"
            " some space on the disk, or move that file away: the players’ apps have the games too."
        ),
        Code.SERVER_STOPPED: _("The server on this computer has stopped."),
    }[code]


def explain(error: OnlineError) -> str:
    if error.code is Code.MAILBOX_REFUSES:
        return f"{trouble(error.code)}\n{error}"
    if not isinstance(error, OldServerError):
        return trouble(error.code)
    cannot = {
        features.FAMILY_RULES: _("It does not know these rules."),
        features.MUST_FILL: _("It does not know these rules."),
        features.MATCH_TERMS: _("It plays a match only to a score, and the cards say who starts."),
        features.TOUCH: _(
            "It cannot judge a Touch: under More options, have missed plays refused."
        ),
        features.NO_CLOCK: _("It needs a turn clock: choose one under More options."),
        features.CHAT: _("It has no chat."),
        features.MASTER: _("It has no Master: choose another opponent."),
    }
    return " ".join(
        [_("This server runs an older Crapette."), *map(cannot.__getitem__, error.lacking)]
    )


def terms(table: Seated) -> list[str]:
    """Those that a guest should know of, beside the rules and the length."""
    seconds = table.turn_seconds
    clock = _("{time} a turn").format(time=naming.clock(seconds)) if seconds else _("No clock")
    skips = _("Missed plays are refused") if table.strict else _("Touch can be called")
    return [clock, skips, *[_("Lose Next Turn")] * table.lose_next_turn]


def mailbox_news(mailbox: str, news: str) -> str:
    said = _("A message from the magic-wormhole mailbox at {address}: {message}")
    return said.format(address=mailbox, message=news)


def parting(why: Parting) -> str:
    return {
        Parting.LEFT: _("You have left the table."),
        Parting.ABANDONED: _("The table has closed: somebody left before the cards were dealt."),
        Parting.EXPIRED: _("Your table has closed while you were away."),
    }[why]


def forfeit(why: Forfeit) -> str:
    return {
        Forfeit.CLOCK: _("The turn clock ran out, which resigns the hand."),
        Forfeit.LEFT: _("A player left the table, which resigns the hand."),
        Forfeit.LENGTH: _("A player ran out of moves for one hand, which resigns it."),
    }[why]


def fairness(flaw: Flaw | None) -> str:
    if flaw is None:
        return _("Your computer had its share in the shuffle, and every card you saw fits.")
    why = {
        Flaw.NO_SEED: _("the server gave no usable deal code."),
        Flaw.SECRET: _("the server changed its secret."),
        Flaw.CONTRIBUTION: _("your share is missing from the shuffle."),
        Flaw.COMPUTER: _("the server chose the computer’s share."),
        Flaw.COMMITMENT: _("the deal code does not match the seal."),
        Flaw.REUSED: _("the server had used its secret before."),
        Flaw.CARDS: _("the deal code gives other cards than you saw."),
        Flaw.ENDING: _("with the real cards the hand ends differently."),
    }[flaw]
    return _("This deal FAILED its check: {why}").format(why=why)


def set_aside(name: str) -> str:
    return _(
        "The file with the tables on this computer was damaged, and is now called {name}. The"
        " players’ own copies take its place."
    ).format(name=name)


def not_sent() -> str:
    return _("That was not sent, because there is no connection to the table.")


def waiting_for(name: str) -> str:
    return _("Waiting for {name}…").format(name=name)


def goes_on_when_back(name: str) -> str:
    said = _("The game goes on when {name} opens Crapette and goes back to it too.")
    return said.format(name=name)


def reconnecting(closing: Code | None, was_connected: bool = True) -> str:
    """`closing` is what the server said as it went, if anything."""
    if not was_connected:
        return _("Connecting…")
    return trouble(closing) if closing else _("Connection lost. Reconnecting…")


def meanwhile(closing: Code | None, clocked: bool) -> str:
    """What becomes of a game while its server cannot be reached."""
    if not clocked:
        return _("The game is kept, and goes on by itself.")
    if closing is Code.HOST_CLOSED:
        return _("The clock has stopped. Play goes on if the host comes back.")
    if closing:
        return _("The clock has stopped. Play goes on if the server comes back.")
    return _("Your seat is kept, but the turn clock runs on.")


def search_name(kind: TableKind | None) -> str:
    return _("Ranked") if kind is TableKind.RANKED else _("Quick Match")


def search_terms(kind: TableKind | None) -> str:
    if kind is TableKind.RANKED:
        return _("One hand of modern rules, against a player within 200 points of you.")
    return _("One hand of modern rules, against the next player to ask.")


def invitation(link_or_code: str) -> str:
    how = _("Come and play Crapette with me! Copy this message, and choose Play online, then Join.")
    return f"{how}\n{link_or_code}"


def titled(sitter: Sitter, *, you: bool) -> str:
    """A person's name, with whatever there is to say about them."""
    marks = [] if sitter.rating is None else [str(sitter.rating)]
    if you:
        marks.append(_("you"))
    elif sitter.left:
        marks.append(_("has left"))
    elif not sitter.connected:
        marks.append(_("offline"))
    return f"{sitter.name} ({', '.join(marks)})" if marks else sitter.name


def unrecorded(awaited: Action | None, position: Position | None) -> str:
    if not (awaited and position):
        return _(
            "The table shows play of yours that this computer has no record of. That is right only"
            " if you played on another computer, or put back an older copy."
        )
    play = _("Turn a card") if awaited is TURN else _("End turn")
    if isinstance(awaited, Move):
        play = move_words(moved_event(position, awaited))
    said = _("The table waits for a play that this computer has no record of you making: {play}.")
    return said.format(play=play)
