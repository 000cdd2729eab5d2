"""Send every document on file, largest dispute first."""

from solutions import _install

_install.overlay("attach_everything")
