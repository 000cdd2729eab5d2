"""Ends incomplete files by asking every applicant for every document."""

from solutions._configure import overlay

overlay("demand_everything")
