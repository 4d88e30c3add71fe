"""Numbers up to 59 in English words, such as "ten", "twelfth" and "twenty-one"."""

import re

_COUNTING = """one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen
sixteen seventeen eighteen nineteen twenty thirty forty fifty"""
_ORDINAL = """first second third fourth fifth sixth seventh eighth ninth tenth eleventh twelfth thirteenth
fourteenth fifteenth sixteenth seventeenth eighteenth nineteenth twentieth thirtieth fortieth fiftieth"""
_VALUES = {
    word: value
    for words in (_COUNTING, _ORDINAL)
    for word, value in zip(words.split(), [*range(1, 21), 30, 40, 50], strict=True)
}
_UNITS = "|".join(word for word, value in _VALUES.items() if value < 10)

# A pattern for one number. It matches only ASCII letters, in either case.
NUMBER = rf"(?a:(?:twenty|thirty|forty|fifty)[ -](?:{_UNITS})|{'|'.join(_VALUES)})"


def number_meant(text: str) -> int:
    """The text is digits, or a match of `NUMBER`."""
    return int(text) if text.isdecimal() else sum(_VALUES[word] for word in re.split("[ -]", text.lower()))
