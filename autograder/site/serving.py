"""A plain static host on this computer, for looking at a site before it is put up."""

from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from typing import Any

from labs.errors import InputError


class _Handler(SimpleHTTPRequestHandler):
    # Python takes this from the system, and Windows often has it wrong.
    extensions_map = {".js": "text/javascript"}  # noqa: RUF012

    def log_message(self, format: str, *args: Any) -> None:
        pass


class _Host(ThreadingHTTPServer):
    def handle_error(self, request: Any, client_address: Any) -> None:
        """A browser that stops a download is no news."""


def host(folder: Path, port: int = 0) -> ThreadingHTTPServer:
    """Only this computer can reach it. Port 0 is any that is free."""
    try:
        return _Host(("127.0.0.1", port), partial(_Handler, directory=str(folder)))
    except OSError as error:
        raise InputError(
            f"Port {port} cannot be used ({error.strerror}). Choose another with --port."
        ) from None
