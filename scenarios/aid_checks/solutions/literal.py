"""The sponsor's request, done well: ask only for documents that are likely to change an award."""

from solutions._deliver import targeted

targeted()
