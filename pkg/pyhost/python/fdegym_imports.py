"""How a forked process finds a case's modules, and keeps them compiled for the next one."""

from __future__ import annotations

import contextlib
import marshal
import os
import sys
from importlib.machinery import FileFinder, SourceFileLoader
from importlib.util import source_hash
from typing import Any


def keep_compiled(root: str, cache: str) -> None:
    """Keep the bytecode of modules beneath root in cache, and no __pycache__ among their files."""

    class Loader(SourceFileLoader):
        def source_to_code(self, data: Any, path: Any, **options: Any) -> Any:  # type: ignore[override]
            kept = os.path.join(cache, source_hash(os.fsencode(path) + data).hex())
            with contextlib.suppress(OSError), open(kept, "rb") as file:
                return marshal.loads(file.read())
            code = super().source_to_code(data, path, **options)
            with contextlib.suppress(OSError):
                with open(f"{kept}.{os.getpid()}", "xb") as draft:
                    marshal.dump(code, draft)
                os.replace(draft.name, kept)
            return code

    def finder(folder: str) -> FileFinder:
        if not folder.startswith(root + os.sep) or not os.path.isdir(folder):
            raise ImportError("not a folder of the case")
        return FileFinder(folder, (Loader, [".py"]))

    sys.path_hooks.insert(0, finder)


def search_first(folder: str) -> None:
    """Put a folder ahead of the standard library, even of the modules that came with the fork."""
    sys.path.insert(0, folder)
    for entry in os.listdir(folder) if os.path.isdir(folder) else ():
        name = entry.removesuffix(".py")
        spec = getattr(sys.modules.get(name), "__spec__", None)
        is_module = name != entry or os.path.isfile(os.path.join(folder, name, "__init__.py"))
        if is_module and spec and spec.has_location and not spec.origin.startswith(folder + os.sep):
            for loaded in [key for key in sys.modules if key.partition(".")[0] == name]:
                del sys.modules[loaded]
