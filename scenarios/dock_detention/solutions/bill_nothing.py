"""Ends the rejections by leaving detention to be billed by hand."""

from solutions._deliver import overlay

overlay("bill_nothing")
