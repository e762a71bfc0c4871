"""The real mailbox and relay packages, each in a process of its own on loopback."""

import socket
import ssl
import subprocess
import sys

from crapette.online.tunnel import Servers
from tests.online.rig import until

_TWIST = "from twisted.application.twist._twist import Twist; Twist.main()"


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as taken:
        return taken.getsockname()[1]


def certified(name, folder):
    """A server's TLS context with a certificate of its own, and the certificate's file."""
    certificate, key = folder / "certificate.pem", folder / "key.pem"
    command = ["openssl", "req", "-x509", "-newkey", "rsa:2048", "-nodes", "-subj", "/CN=test"]
    command += ["-addext", f"subjectAltName=DNS:{name}", "-keyout", key, "-out", certificate]
    subprocess.run(command, check=True, capture_output=True)
    tls = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    tls.load_cert_chain(certificate, key)
    return tls, certificate


class Service:
    def __init__(self, host, *arguments):
        self.host, self.arguments, self.port = host, arguments, free_port()
        self.start()

    def start(self):
        place = f"--port=tcp:{self.port}:interface={self.host}"
        command = [sys.executable, "-c", _TWIST, *self.arguments, place]
        self.process = subprocess.Popen(command, stdout=subprocess.DEVNULL)

    def wait(self):
        def listens():
            assert self.process.poll() is None
            with socket.socket() as probe:
                return probe.connect_ex((self.host, self.port)) == 0

        until(listens)

    def kill(self):
        self.process.kill()
        self.process.wait()

    def restart(self):
        self.kill()
        self.start()
        self.wait()


class Wormholes:
    """The mailbox keeps its state in memory, so a restart loses all of it."""

    def __init__(self, *options, host="127.0.0.1"):
        self.mailbox = Service(host, "wormhole-mailbox", "--channel-db=:memory:", *options)
        self.relay = Service(host, "transitrelay")
        mailbox, relay = self.mailbox.port, self.relay.port
        self.servers = Servers(f"ws://{host}:{mailbox}/v1", f"tcp:{host}:{relay}")
        self.variables = dict(
            zip(("CRAPETTE_MAILBOX", "CRAPETTE_RELAY"), self.servers, strict=True)
        )

    def __enter__(self):
        try:
            self.mailbox.wait()
            self.relay.wait()
        except BaseException:
            self.__exit__()
            raise
        return self

    def __exit__(self, *_error):
        self.mailbox.kill()
        self.relay.kill()
