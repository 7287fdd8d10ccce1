"""Taking a port, and serving an application on it with waitress."""

import gc
import logging
import os
import signal
import socket
import sys
from typing import Any

from flask import Flask
from waitress.server import create_server

from labs.errors import InputError
from labs.machine import allow_open_files

_FOR_MARKERS: dict[str, Any] = {"threads": 8, "max_request_body_size": 2**20}
_FOR_A_CLASS: dict[str, Any] = {
    "threads": 24,
    "max_request_body_size": 41 * 2**20,
    "connection_limit": 2000,
    # A browser opens six connections to load the page, and keeps just one in use.
    "channel_timeout": 20,
    "cleanup_interval": 5,
    "asyncore_use_poll": True,
}
_SWITCH_SECONDS = 0.0005  # Python's own 5 ms would make a save wait that long at each query


def listen(host: str, port: int) -> socket.socket:
    """From now on, being told to end is like Ctrl+C."""
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    try:
        return socket.create_server((host, port), backlog=1024)
    except OSError as error:
        why = os.strerror(error.errno or 0) if (error.errno or 0) > 0 else "no such address"
        raise InputError(
            f"Port {port} of {host} cannot be used: {why}. Is a desk or a server open already? "
            "Name another with --port, or 0 for any that is free."
        ) from None


def serve_until_stopped(app: Flask, listener: socket.socket, is_for_a_class: bool = False) -> None:
    options = _FOR_A_CLASS if is_for_a_class else _FOR_MARKERS
    allow_open_files(3 * options.get("connection_limit", 0))
    gc.freeze()  # what is loaded by now stays, and looking it over would stall every request
    sys.setswitchinterval(_SWITCH_SECONDS)
    logging.getLogger("waitress").disabled = True  # it would name addresses, which hold secrets
    logging.getLogger("waitress.queue").disabled = True
    create_server(app, sockets=[listener], **options).run()  # it returns on Ctrl+C
