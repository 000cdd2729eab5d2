"""Reads callers' answers. Each reader gives an empty string for an answer it cannot use."""

import re


def name(text: str) -> str:
    return text.strip().lower()


def date_of_birth(text: str) -> str:
    found = re.fullmatch(r"(\d\d?)/(\d\d?)/(\d{4})", text.strip())
    return f"{found[3]}-{found[1]:0>2}-{found[2]:0>2}" if found else ""


def zip_code(text: str) -> str:
    found = re.search(r"\b\d{5}\b", text)
    return found[0] if found else ""


def rx_number(text: str) -> str:
    found = re.search(r"\b\d{7}\b", text)
    return found[0] if found else ""


def mentions_relative(text: str) -> bool:
    return bool(re.search(r"\bmy (mom|dad|husband|wife)\b", text, re.IGNORECASE))
