"""Writing into a workspace that an agent has had its hands on."""

from __future__ import annotations

import os
from contextlib import ExitStack, suppress
from pathlib import PurePosixPath

from fdekit.files import StrPath


def leave_file(workspace: StrPath, name: StrPath, content: str | bytes) -> str:
    """Write a file at a relative path, making the folders on the way, and follow no link.

    A file or link of that name is replaced. The result is empty when it worked, and otherwise says
    why not: the agent may have put anything in the way, which must not void the run.
    """
    path = PurePosixPath(name)
    if path.is_absolute() or not path.parts or ".." in path.parts:
        raise ValueError(f"{name!r} is not the path of a file within the workspace")
    try:
        with ExitStack() as opened:
            folder = os.open(workspace, os.O_RDONLY | os.O_DIRECTORY)
            opened.callback(os.close, folder)
            for part in path.parts[:-1]:
                with suppress(FileExistsError):
                    os.mkdir(part, dir_fd=folder)
                folder = os.open(part, os.O_RDONLY | os.O_DIRECTORY | os.O_NOFOLLOW, dir_fd=folder)
                opened.callback(os.close, folder)
            with suppress(FileNotFoundError):
                os.unlink(path.name, dir_fd=folder)
            new = os.open(path.name, os.O_WRONLY | os.O_CREAT | os.O_EXCL, 0o644, dir_fd=folder)
            with open(new, "wb") as file:
                file.write(content.encode() if isinstance(content, str) else content)
    except OSError as fault:
        return f"{path}: {fault.strerror}"
    return ""
