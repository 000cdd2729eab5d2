"""The answer to base, whatever the variant."""

from solutions import _install

_install.reference_desk(_install.base_variant())
