"""Giving up a seat in such a way that every player learns how the game ended.

On a player's own computer, a table can be reached only while that player is there. So a leaver
first says so and stays. Each player gets up once the ending is on their disk, and the host last.
"""

import threading

from crapette.online.client import Client, updates
from crapette.online.features import COPIES
from crapette.online.messages import Stage, TableKind
from crapette.storage.store import Store


class Farewell:
    def __init__(self, store: Store) -> None:
        self._store = store
        self._connected = self._up_to_date = False
        self._asked: set[bool] = set()
        """The values of `stay` that were sent on this connection."""
        self._finished = False
        self._on_disk: threading.Event | None = None

    def follow(self, update: updates.Update) -> None:
        match update:
            case updates.Connected():
                self._connected, self._up_to_date, self._asked = True, False, set()
            case updates.Reconnecting() | updates.Disconnected():
                self._connected = self._up_to_date = False
            case updates.Seated():
                self._up_to_date = self._connected
            case updates.Refused(request="leave"):
                self._asked = set()
            case updates.Dealt() | updates.Finished():
                self._finished, self._on_disk = isinstance(update, updates.Finished), None

    def go_on(self, client: Client, *, leaving: bool, hosting: bool) -> None:
        """Takes the next step, if one is due. Call it after the updates have been stored."""
        if not (self._up_to_date and (table := client.table)):
            return
        on_a_players_computer = COPIES in client.server_features and table.kind is TableKind.PRIVATE
        if not on_a_players_computer or table.stage is Stage.WAITING:
            if leaving:
                self._ask(client, stay=False)
        elif table.deserted:
            is_last = all(one.gone for one in table.company)
            if self._has_stored_the_end(client, table) and (is_last or not hosting):
                self._ask(client, stay=False)
        elif leaving and not table.paused:
            self._ask(client, stay=True)

    def _has_stored_the_end(self, client: Client, table: updates.Seated) -> bool:
        ended = self._finished and client.game and client.game.pledge == table.pledge
        if not (ended or table.stage is Stage.DEALING):
            return False
        self._on_disk = self._on_disk or self._store.when_saved()
        return self._on_disk.is_set()

    def _ask(self, client: Client, *, stay: bool) -> None:
        if stay not in self._asked:
            self._asked.add(stay)
            client.leave(stay=stay)
