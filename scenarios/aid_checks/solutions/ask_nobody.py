"""No needless request, because there is no request."""

from solutions._deliver import overlay

overlay("no_letters")
