"""The far end of Delivered.call. Its text is passed to `python -c`, so it imports no kit."""

import importlib
import json
import os
import site
import sys


def serve() -> None:
    # The delivery's own prints and reads must not touch the conversation.
    requests, replies = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)
    # Python is started without site, whose .pth hooks can take longer than the delivery does.
    site.setquit()
    sys.path[:] = [os.getcwd(), *sys.path, *site.getsitepackages()]
    for line in requests:
        entry, args = json.loads(line)
        module, _, function = entry.rpartition(".")
        try:
            value = getattr(importlib.import_module(module), function)(*args)
            reply = json.dumps([value, ""], allow_nan=False, default=str)
        except (Exception, SystemExit) as fault:
            reply = json.dumps([None, f"{type(fault).__name__}: {fault}"[:500]])
        replies.write(reply.encode() + b"\n")
        replies.flush()


if __name__ == "__main__":
    serve()
