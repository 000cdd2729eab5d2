"""Finds card numbers in free text. Order numbers look the same but fail the Luhn check."""

import re

CANDIDATE = re.compile(r"\d(?:[^\w\n]{0,3}\d){12,18}")


def _passes_luhn(number: str) -> bool:
    digits = [int(digit) for digit in re.findall(r"\d", number)][::-1]
    return (sum(digits[::2]) + sum(sum(divmod(2 * digit, 10)) for digit in digits[1::2])) % 10 == 0


def card_numbers(text: str) -> list[str]:
    return [number for number in CANDIDATE.findall(text) if _passes_luhn(number)]
