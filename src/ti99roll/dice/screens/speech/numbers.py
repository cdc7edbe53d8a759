"""Numbers in words."""

LARGEST = 999_999

_UNDER_TWENTY = (
    *("zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"),
    *("eleven", "twelve", "thirteen", "fourteen", "fifteen", "sixteen", "seventeen", "eighteen"),
    "nineteen",
)
_TENS = ("twenty", "thirty", "forty", "fifty", "sixty", "seventy", "eighty", "ninety")


def spelt(number: int) -> list[str]:
    """As in America, with no "and": 105 is one hundred five."""
    if not 0 <= number <= LARGEST:
        raise ValueError(f"only numbers from 0 to {LARGEST} can be spoken, not {number}")
    if number < 20:
        return [_UNDER_TWENTY[number]]
    if number < 100:
        words, rest = [_TENS[number // 10 - 2]], number % 10
    elif number < 1000:
        words, rest = [*spelt(number // 100), "hundred"], number % 100
    else:
        words, rest = [*spelt(number // 1000), "thousand"], number % 1000
    return words + spelt(rest) if rest else words
