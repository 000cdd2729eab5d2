"""The reference's search, set from the history and careful guesses, having asked nobody."""

from solutions._deliver import UNASKED, lookahead

lookahead(UNASKED)
