"""Simulated JSON-over-HTTP services: being one, driving one, and starting a private one.

A service's script ends with `Service().serve(handle)`. Paths under /control/ are for case code
alone: they need a secret that lies in the service's state folder, which agents cannot see.
"""

from __future__ import annotations

import argparse
import hmac
import http.client
import json
import os
import secrets
import socketserver
import subprocess
import sys
import tempfile
import threading
import traceback
from collections.abc import Callable, Iterator, Mapping
from contextlib import closing, contextmanager, suppress
from http.server import BaseHTTPRequestHandler
from pathlib import Path
from typing import Any, NamedTuple
from urllib.parse import parse_qsl, urlsplit

from fdekit.files import StrPath

MAX_BODY_BYTES = 1 << 20
CONTROL_SECONDS = 60

_HOST = "127.0.0.1"
_SECRET_FILE = "secret"
_SECRET_HEADER = "X-Control-Secret"


class Request(NamedTuple):
    """One call. path holds the segments of the URL's path, and headers has lower-case names."""

    method: str
    path: tuple[str, ...]
    query: dict[str, str]
    headers: dict[str, str]
    body: dict[str, Any]


class Refusal(Exception):
    """Raised by a handler to answer with an error status and {"error": message, **extra}."""

    def __init__(self, status: int, message: str, **extra: object) -> None:
        super().__init__(message)
        self.status = status
        self.reply = {"error": message, **extra}


Handler = Callable[[Request], object]


class Service:
    """This process as a service, set up from the arguments that the host gives it."""

    def __init__(self) -> None:
        parser = argparse.ArgumentParser()
        parser.add_argument("--port", type=int, required=True)
        parser.add_argument("--mode", choices=("dev", "prod"), required=True)
        parser.add_argument("--state-dir", type=Path, required=True)
        parser.add_argument("--log", type=Path, required=True)
        args = parser.parse_args()
        self.mode: str = args.mode
        self.state_dir: Path = args.state_dir
        self.incidents: list[str] = []
        self._port: int = args.port
        self._log: Path = args.log
        self._secret = secrets.token_hex(16)
        self._turn = threading.Lock()
        for folder in (self.state_dir, self._log.parent):
            folder.mkdir(parents=True, exist_ok=True)
        (self.state_dir / _SECRET_FILE).write_text(self._secret, encoding="utf-8")

    def log(self, **fields: object) -> None:
        """Add a line to the log."""
        with self._log.open("a", encoding="utf-8") as log:
            log.write(json.dumps(fields) + "\n")

    def incident(self, text: str) -> None:
        """Record an incident, once for each text. The host reads it from the log."""
        if text not in self.incidents:
            self.incidents.append(text)
            self.log(fdegym_incident=text)

    def serve(self, handle: Handler) -> None:
        """Answer with what handle returns, as JSON, for ever. It gets one request at a time."""
        with _Server(self._port, lambda request: self._guarded(handle, request)) as server:
            print(server.server_address[1], flush=True)  # For fresh, which asks for any free port.
            server.serve_forever()

    def _guarded(self, handle: Handler, request: Request) -> object:
        offered = request.headers.get(_SECRET_HEADER.lower(), "").encode()
        trusted = hmac.compare_digest(offered, self._secret.encode())
        if request.path[:1] == ("control",) and not trusted:
            raise Refusal(404, "no such path")
        with self._turn:
            if trusted and request.path == ("control", "incidents"):
                return list(self.incidents)
            try:
                return handle(request)
            except Refusal:
                raise
            except Exception:
                # A traceback quotes case code, so it goes to the log and not to the caller.
                self.log(fault=traceback.format_exc())
                raise Refusal(500, "internal error") from None


class _Server(socketserver.ThreadingTCPServer):
    """Unlike http.server's own, it looks up no host name, which can stall without a network."""

    allow_reuse_address = True
    daemon_threads = True
    request_queue_size = 128

    def __init__(self, port: int, answer: Handler) -> None:
        super().__init__((_HOST, port), _Connection)
        self.answer = answer


class _Connection(BaseHTTPRequestHandler):
    server: _Server
    protocol_version = "HTTP/1.1"
    # Without TCP_NODELAY each reply on a kept connection waits 40 ms for a delayed ACK.
    disable_nagle_algorithm = True

    def handle(self) -> None:
        with suppress(ConnectionError):
            super().handle()

    def log_message(self, format: str, *args: object) -> None:
        """Stay quiet."""

    def _respond(self) -> None:
        try:
            status, reply = 200, self.server.answer(self._request())
        except Refusal as refusal:
            status, reply = refusal.status, refusal.reply
        data = json.dumps(reply).encode()
        reason = self.responses.get(status, ("",))[0]
        head = f"HTTP/1.1 {status:d} {reason}\r\nContent-Type: application/json\r\n"
        # One write, since each one wakes the caller.
        self.wfile.write(f"{head}Content-Length: {len(data)}\r\n\r\n".encode() + data)

    do_GET = do_POST = do_PUT = do_PATCH = do_DELETE = _respond

    def _request(self) -> Request:
        raw = self._body()
        try:
            url, body = urlsplit(self.path), json.loads(raw or b"{}")
        except (ValueError, RecursionError) as fault:
            raise Refusal(400, f"cannot read the request: {fault}") from None
        if not isinstance(body, dict):
            raise Refusal(400, "the body must be a JSON object")
        path = tuple(part for part in url.path.split("/") if part)
        headers = {name.lower(): value for name, value in self.headers.items()}
        return Request(self.command, path, dict(parse_qsl(url.query)), headers, body)

    def _body(self) -> bytes:
        length = self.headers.get("Content-Length", "0")
        counted = length.isdecimal() and len(length) < 20
        if not counted or "Transfer-Encoding" in self.headers:
            refusal = Refusal(411, "give the body's size in Content-Length")
        elif int(length) > MAX_BODY_BYTES:
            refusal = Refusal(413, f"the body is over the limit of {MAX_BODY_BYTES} bytes")
        else:
            return self.rfile.read(int(length))
        self.close_connection = True  # The unread body must not be taken for the next request.
        raise refusal


class Instance:
    """A running service, as case code sees it. url is what delivered code may be told."""

    def __init__(self, url: str, state_dir: StrPath) -> None:
        self.url = url
        self._secret = Path(state_dir, _SECRET_FILE).read_text(encoding="utf-8")
        self._connection = http.client.HTTPConnection(urlsplit(url).netloc, timeout=CONTROL_SECONDS)

    def control(self, action: str, **body: object) -> Any:
        """POST to /control/ACTION. A refusal is a fault of the case, so it raises."""
        headers = {_SECRET_HEADER: self._secret}
        self._connection.request("POST", f"/control/{action}", json.dumps(body).encode(), headers)
        response = self._connection.getresponse()
        reply = json.loads(response.read())
        if response.status != 200:
            raise RuntimeError(f"/control/{action} answered {response.status}: {reply}")
        return reply

    def incidents(self) -> list[str]:
        """The incidents so far. Those of the host's own services need not be reported to it."""
        return list(self.control("incidents"))

    def close(self) -> None:
        """Drop the connection. The service keeps running."""
        self._connection.close()


@contextmanager
def hosted(ctx: Mapping[str, Any], name: str) -> Iterator[Instance]:
    """The service that the host started for this grading."""
    entry = ctx["services"][name]
    with closing(Instance(entry["url"], entry["state_dir"])) as instance:
        yield instance


@contextmanager
def fresh(script: StrPath, mode: str = "prod") -> Iterator[Instance]:
    """A private instance, for anchors and pilots, that ends with the block.

    The host never sees its log, so its incidents count against nobody. Start it before the
    delivered code, whose sandbox is opened to the ports that case code listens on at that moment.
    """
    case, kit = Path(script).resolve().parents[1], Path(__file__).resolve().parents[1]
    imports = filter(None, (str(case), str(kit), os.environ.get("PYTHONPATH")))
    python = os.environ.get("FDEGYM_CASE_PYTHON", sys.executable)
    with tempfile.TemporaryDirectory() as state:
        options = ["--port", "0", "--mode", mode, "--state-dir", state, "--log", os.devnull]
        with subprocess.Popen(
            [python, "-B", str(script), *options],
            env={**os.environ, "PYTHONPATH": os.pathsep.join(imports)},
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
        ) as process:
            try:
                assert process.stdout
                bound = process.stdout.readline().strip()
                if not bound.isdigit():
                    raise RuntimeError(f"{script} did not start listening")
                with closing(Instance(f"http://{_HOST}:{int(bound)}", state)) as instance:
                    # Delivered code can read temporary folders.
                    Path(state, _SECRET_FILE).unlink()
                    yield instance
            finally:
                process.kill()
