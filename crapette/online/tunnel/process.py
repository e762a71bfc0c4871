"""The tunnel's own process: it runs a `Connector` until its parent goes."""

import os

from twisted.internet import reactor
from twisted.internet.defer import Deferred
from twisted.internet.task import LoopingCall
from twisted.logger import globalLogBeginner

from crapette.online.child import STOP_SECONDS, Parent
from crapette.online.tunnel.connector import Connector
from crapette.online.tunnel.plan import TunnelPlan
from crapette.online.tunnel.waiting import StoppedError


def run(plan: TunnelPlan, parent: Parent) -> None:
    connector = Connector(plan, parent)

    async def connect() -> None:
        try:
            await connector.run()
        except StoppedError:
            pass
        except Exception as error:
            parent.fail(error)
        # Stopping the reactor would wait for a name that is still being looked up.
        os._exit(0)

    def watch_parent() -> None:
        if parent.has_gone():
            watching.stop()
            connector.stop()
            reactor.callLater(STOP_SECONDS, os._exit, 0)

    # The library logs every dropped connection as an error.
    globalLogBeginner.beginLoggingTo([], redirectStandardIO=False)
    watching = LoopingCall(watch_parent)
    watching.start(0.1, now=False)
    reactor.callWhenRunning(lambda: Deferred.fromCoroutine(connect()))
    reactor.run(installSignalHandlers=False)
