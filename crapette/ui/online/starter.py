"""Starts online play behind the menu, for an ending that a friend has not been told yet."""

from collections.abc import Callable

from crapette.ui.app import App


class OnlineStarter:
    """Takes online play's place while its code, which is slow to import, is being loaded."""

    def __init__(self, app: App) -> None:
        self._app = app
        self._loading = app.thinker.think(_starter)

    def poll(self) -> bool:
        if self._loading.done():
            self._loading.result()(self._app)
        return False

    def may_quit(self) -> bool:
        return True

    def close(self) -> None:
        self._loading.cancel()


def _starter() -> Callable[[App], object]:
    from crapette.ui.online.play import OnlinePlay

    return OnlinePlay.of
