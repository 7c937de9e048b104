"""Keeps the test agents on loopback, whatever audiosim gets wrong. It also stands for a project's own."""

import os
import sys


def refuse_the_network(event, args):
    if event == "socket.getaddrinfo" and args[0] not in ("127.0.0.1", b"127.0.0.1", None):
        raise OSError(f"the tests stay on loopback, and {args[0]} is not on it")


sys.addaudithook(refuse_the_network)
# Its lookups raise no audit event.
sys.modules["uvloop"] = None
os.environ["OWN_SITECUSTOMIZE"] = "ran"
