"""Carries the online protocol between two homes, by magic-wormhole: see `Tunnel`.

Only the tunnel's own process imports `process` and the modules that it uses, and so Twisted.
"""

from crapette.online.tunnel.plan import Greeting, Pairing, TunnelPlan, Way
from crapette.online.tunnel.servers import Servers
from crapette.online.tunnel.tunnel import Tunnel

__all__ = ["Greeting", "Pairing", "Servers", "Tunnel", "TunnelPlan", "Way"]
