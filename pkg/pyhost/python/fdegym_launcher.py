"""What sys.executable starts in case code: it has the Go side run Python in the sandbox.

It may be started once for each record, so it imports next to nothing.
"""

import _socket
import os
import sys


def main(folder: str, args: "list[str]") -> int:
    fields = [os.getcwd(), str(len(args)), *args, *(f"{k}={v}" for k, v in os.environ.items())]
    body = b"\0".join(map(os.fsencode, fields))
    streams = b"".join(fd.to_bytes(4, sys.byteorder) for fd in (0, 1, 2))
    host = _socket.socket(_socket.AF_UNIX)
    host.connect(os.path.join(folder, "socket"))
    host.sendmsg([b"R"], [(_socket.SOL_SOCKET, _socket.SCM_RIGHTS, streams)])
    host.sendall(len(body).to_bytes(4, "big") + body)
    # Only the sandboxed process may keep the pipes open, or their readers would see no end.
    os.closerange(0, 3)
    return host.recv(1)[0]


if __name__ == "__main__":
    try:
        os._exit(main(sys.argv[1], sys.argv[2:]))
    except Exception as fault:
        # Without this the grader would take our failure for the delivery's.
        with open(os.path.join(sys.argv[1], "failed"), "w", encoding="utf-8") as marker:
            marker.write(repr(fault))
        os._exit(125)
