"""What can go wrong online, as codes that a front end puts in its own words."""

from enum import StrEnum

from crapette.engine import Reason


class Code(StrEnum):
    # From the server: these values are part of the protocol.
    MALFORMED = "malformed"
    TOO_BIG = "too_big"
    TOO_FAST = "too_fast"
    VERSION = "version"
    BAD_NAME = "bad_name"
    SERVER_FULL = "server_full"
    ADDRESS_LIMIT = "address_limit"
    REPLACED = "replaced"
    NO_SUCH_TABLE = "no_such_table"
    TABLE_FULL = "table_full"
    SEATED = "seated"
    NOT_SEATED = "not_seated"
    NOT_YOUR_TURN = "not_your_turn"
    NOT_ALLOWED = "not_allowed"
    STALE = "stale"
    ILLEGAL = "illegal"
    INTERNAL = "internal"
    CHAT_LIMIT = "chat_limit"
    AWAY = "away"

    # Found on this side.
    BAD_LINK = "bad_link"
    BAD_ADDRESS = "bad_address"
    UNREACHABLE = "unreachable"
    HOST_CLOSED = "host_closed"
    """The player who hosts has quit or stopped hosting. The table is kept."""
    SERVER_CLOSED = "server_closed"
    """Any other server has been stopped on purpose."""
    CERTIFICATE = "certificate"
    BAD_SERVER = "bad_server"
    """What answered is no Crapette server, or it broke the protocol or the rules."""
    PENDING = "pending"
    """The action before has not been answered yet."""
    UNKNOWN = "unknown"
    """A code from a later server."""

    # With a code, or in a tunnel.
    BAD_CODE = "bad_code"
    SEVERAL_CODES = "several_codes"
    WRONG_CODE = "wrong_code"
    OLD_CODE = "old_code"
    """It has the nine digits of an earlier release, which this one cannot meet."""
    OWN_CODE = "own_code"
    NO_SUCH_CODE = "no_such_code"
    CODE_EXPIRED = "code_expired"
    CODE_SPOILT = "code_spoilt"
    """Too many tries of the code have failed."""
    BAD_MAILBOX = "bad_mailbox"
    BAD_RELAY = "bad_relay"
    NO_INTERNET = "no_internet"
    UNTRUSTED_MAILBOX = "untrusted_mailbox"
    NO_MAILBOX = "no_mailbox"
    NO_RELAY = "no_relay"
    MAILBOX_REFUSES = "mailbox_refuses"
    """The text is the mailbox's own."""
    CUT_OFF = "cut_off"
    FRIEND_GONE = "friend_gone"
    FRIEND_NEVER_CAME = "friend_never_came"
    TUNNEL_STOPPED = "tunnel_stopped"

    # In starting or running a server.
    CANNOT_LISTEN = "cannot_listen"
    DATABASE_IN_USE = "database_in_use"
    DATABASE = "database"
    SERVER_STOPPED = "server_stopped"


CLOSINGS = (Code.HOST_CLOSED, Code.SERVER_CLOSED)
OUTAGES = (Code.NO_INTERNET, Code.UNTRUSTED_MAILBOX, Code.NO_MAILBOX, Code.NO_RELAY)
"""The ways in which a tunnel's servers can be out of reach."""


class OnlineError(Exception):
    """The text is English, for logs and the command line."""

    def __init__(self, code: Code, text: str, reason: Reason | None = None) -> None:
        super().__init__(text)
        self.code = code
        self.reason = reason
        """With `ILLEGAL`, why the engine refused."""


class OldServerError(OnlineError):
    def __init__(self, lacking: set[str]) -> None:
        self.lacking = sorted(lacking)
        """The features that the request needed."""
        super().__init__(Code.VERSION, f"the server is too old for {', '.join(self.lacking)}")
