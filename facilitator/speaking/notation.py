"""Figures, signs and abbreviations as a person reads them out. Plain numbers are left to the voice.

These rules are our own because the text normalisers that are light enough read most of them wrong, and change the
host's scores too.
"""

import re
from collections.abc import Callable

from unicode_rbnf import RbnfEngine

_ENGLISH = RbnfEngine.for_language("en")

_CURRENCIES = {"$": ("dollar", "cent", "cents"), "€": ("euro", "cent", "cents"), "£": ("pound", "penny", "pence")}
_CURRENCIES |= {"₹": ("rupee", "paisa", "paise"), "₽": ("rouble", "kopek", "kopeks")}
_CURRENCIES |= {"¥": ("yen", "", ""), "₩": ("won", "", "")}
_PLURALS = {"foot": "feet", "half": "halves", "yen": "yen", "won": "won"}
_SCALES = {"k": "thousand", "m": "million", "b": "billion", "bn": "billion"}
_UNITS = {
    **{"mph": "mile per hour", "kph": "kilometre per hour", "km/h": "kilometre per hour"},
    **{"lb": "pound", "oz": "ounce", "kg": "kilo", "g": "gram", "mg": "milligram", "ml": "millilitre"},
    **{"km": "kilometre", "cm": "centimetre", "mm": "millimetre", "ft": "foot", "yd": "yard"},
    **{"sec": "second", "min": "minute", "hr": "hour", "yr": "year", "tsp": "teaspoon", "tbsp": "tablespoon"},
    **{"MB": "megabyte", "GB": "gigabyte", "°C": "degree Celsius", "°F": "degree Fahrenheit"},
}
_BEFORE_A_NAME = {"Mr": "Mister", "Mrs": "Missus", "Ms": "Miz", "Dr": "Doctor", "Prof": "Professor"}
_BEFORE_A_NAME |= {"St": "Saint", "Mt": "Mount", "vs": "versus", "e.g": "for example", "i.e": "that is"}
_AFTER_A_NAME = {"Dr": "Drive", "St": "Street", "Rd": "Road", "Ave": "Avenue", "Jr": "Junior", "Sr": "Senior"}
_SHORTHAND = {"w/o": "without", "w/": "with ", "b/c": "because", "and/or": "and or", "n/a": "N eigh"}
_SHORTHAND |= {"approx.": "roughly", "mon-fri": "Monday to Friday"}
_SHORTHAND |= {"24/7": "24 7", "50/50": "50 50", "9/11": "9 11", "20/20": "20 20", "911": "9 1 1"}
_ROMAN = [
    "X" * tens + units for tens in range(3) for units in ("", "I", "II", "III", "IV", "V", "VI", "VII", "VIII", "IX")
]
_MONARCHS = "Henry|Edward|George|Charles|Elizabeth|Richard|William|James|Louis|Philip|Paul|Benedict|Leo|Napoleon"

_NUMBER = r"(?<![\w.,])\d++(?:[.,]\d+)*+"
_ARTICLE = r"(?P<article>\b[Aa]n? )?"
_SIGNS = "".join(_CURRENCIES)
_SIGN = f"[{_SIGNS}]"
_FIGURE = rf"{_SIGN}?\d[\d.,:]*+"
_SCALE = r"(?P<scale>(?i:k|m|bn?)\b| (?:thousand|[mb]illion|trillion)\b)?"
# An abbreviation's stop goes with it, unless it also ends the sentence.
_STOP = r"\b(?:\.(?= [a-z]|[,;:]))?"


def _either(names: dict[str, str]) -> str:
    return "|".join(map(re.escape, names))


def _plural(words: str) -> str:
    first, space, rest = words.partition(" ")
    return _PLURALS.get(first, re.sub("y$", "ie", first) + "s") + space + rest


def _describes(match: re.Match[str]) -> bool:
    """Whether an amount stands before its noun, and so is singular: "a 20 dollar bill"."""
    return bool(match["article"]) or match.string.startswith("-", match.end())


def _money(match: re.Match[str]) -> str:
    unit, penny, pence = _CURRENCIES[match["sign"]]
    amount, cents, scale = match["amount"], "", (match["scale"] or "").strip()
    if penny and not scale and re.fullmatch(r"[.,]\d\d", amount[-3:]):
        amount, cents = amount[:-3], amount[-2:].lstrip("0")
    if cents and amount == "0":
        words = [cents, penny if cents == "1" or _describes(match) else pence]
    else:
        one = (amount == "1" and not scale) or _describes(match)
        words = [amount, _SCALES.get(scale.lower(), scale), unit if one else _plural(unit), cents]
    return (match["article"] or "") + " ".join(filter(None, words))


def _measure(match: re.Match[str]) -> str:
    unit = _UNITS[match["unit"]]
    one = match["amount"] == "1" or _describes(match)
    return f"{match['article'] or ''}{match['amount']} {unit if one else _plural(unit)}"


def _time(match: re.Match[str]) -> str:
    hour, minutes, half = int(match[1]), match[2], match[3] or ""
    if minutes == "00":
        return f"{hour}{half}" if half else f"{hour} o'clock" if 0 < hour <= 12 else f"{hour} hundred"
    return f"{hour} {re.sub('^0', 'oh ', minutes)}{half}"


def _duration(match: re.Match[str]) -> str:
    amounts = zip(map(int, match.groups()[1:]), ("hour", "minute", "second"), strict=True)
    parts = [f"{amount} {unit}{'s' * (amount > 1 and not _describes(match))}" for amount, unit in amounts if amount]
    return (match["article"] or "") + (" ".join(parts) or "0 seconds")


def _phone_number(match: re.Match[str]) -> str:
    return ", ".join(map(" ".join, match[0].split("-")))


def _year(match: re.Match[str]) -> str:
    century, year = match[1], match[2]
    if century == "20" and year < "10":
        return match[0]
    return f"{century} {'hundred' if year == '00' else re.sub('^0', 'oh ', year)}"


def _decade(match: re.Match[str]) -> str:
    if match[2] == "00":
        return "two thousands" if match[1] == "20" else f"{match[1] or ''} hundreds".strip()
    return f"{match[1] or ''} {_plural(_spelled(int(match[2]), 'cardinal'))}".strip()


def _fraction(match: re.Match[str]) -> str:
    whole, top, bottom = match[1], int(match[2]), int(match[3])
    if top >= bottom or bottom not in (2, 3, 4, 8):
        return f"{whole or ''}{top} {'out of ' * (top <= bottom)}{bottom}"
    part = {2: "half", 4: "quarter"}.get(bottom) or _spelled(bottom, "ordinal")
    if whole:
        return f"{whole}and {'a ' + part if top == 1 and bottom < 8 else f'{top} {part}' + 's' * (top > 1)}"
    return "half" if bottom == 2 else f"{top} {part}{'s' * (top > 1)}"


def _roman(match: re.Match[str]) -> str:
    name, numeral = match[1], match[2]
    monarch = re.fullmatch(_MONARCHS, name, re.IGNORECASE)
    # One letter is seldom a numeral: "Malcolm X", "the Part I forgot".
    goes_on = numeral == "I" and match.string[match.end() : match.end() + 2].islower()
    counted = name.lower() == "war" or (not goes_on and (monarch or name in ("Part", "Act", "Episode", "Chapter")))
    if numeral not in _ROMAN or (len(numeral) == 1 and not counted):
        return match[0]
    if monarch:
        return f"{name} the {_spelled(_ROMAN.index(numeral), 'ordinal')}"
    return f"{name} {_ROMAN.index(numeral)}"


def _unshouted(match: re.Match[str]) -> str:
    """A voice spells out "IT" and "US", but knows "bbc" and "tv" for what they are. "A B C" and "US TV" are letters."""
    words = re.findall(r"[A-Z]{2,}", match[0])
    if len(words) < 2 or (len(words) < 3 and max(map(len, words)) < 4):
        return match[0]
    return re.sub(r"(?<=[A-Z'])[A-Z]|[A-Z](?=[A-Z])|A(?= [A-Z]{2})", lambda letter: letter[0].lower(), match[0])


def _in_full(match: re.Match[str]) -> str:
    return _SHORTHAND[match[1].lower()]


def _spelled(number: int, kind: str) -> str:
    return _ENGLISH.format_number(number, ruleset_names=[f"spellout-{kind}"]).text


_RULES: list[tuple[str, str | Callable[[re.Match[str]], str]]] = [
    # Signs that stand for words
    (r"(?<![\w*])(?:[A-Za-z]{1,2}\*++[A-Za-z]{1,5}|[A-Za-z]\*{2,}+)(?![\w*])", "bleep"),
    (r"(?<!\S)[:;]-?[()DP](?!\w)", ""),
    (r"(?i)\b(I|we) ?(?:[❤♥]\ufe0f?|<3)(?= ?\w)", r"\1 love "),
    (r"(?<![^ \"'])<3(?![\w.,]\w|\w)", "heart"),
    (r"#(?=\d)", "number "),
    (r"\b([Nn])o\. ?(?=\d)", r"\1umber "),
    (r"(?<!\S)#(?=[A-Za-z])", "hashtag "),
    (rf"(?i)(?<![\w/{_SIGNS}#.,-])({_either(_SHORTHAND)})(?:(?<=/)|(?![\w/]|[.,-]\d))", _in_full),
    (r"(?i)\b((?:call|dial|ring|phon)\w{0,3}) 999\b", r"\1 9 9 9"),
    # Names
    (r"\bWW ?(II|I|2|1)\b", r"World War \1"),
    (r"\b(?!An |The )([A-Z][A-Za-z]+) ([IVX]{1,6})\b(?!['-]\w)", _roman),
    (r"(?<=\b[Aa]n )IV\b|\bIV(?= [a-z])", "I V"),
    (r"\b(?<![A-Z]')[A-Z]++(?:'[A-Z]++)*+(?:[ ,.:;!?&\d-]++[A-Z]++(?:'[A-Z]++)*+\b)++", _unshouted),
    (r"\b(PIN|SIM|GIF)s\b", lambda match: match[0].lower()),
    (rf"(?<=\w )\b({_either(_AFTER_A_NAME)})\b(?!\.? [A-Z]){_STOP}", lambda match: _AFTER_A_NAME[match[1]]),
    (r"(?<=\w )(Rd|Ave|Jr|Sr)\b", lambda match: _AFTER_A_NAME[match[1]]),
    (rf"\b({_either(_BEFORE_A_NAME)})(?:\.,?)?(?= )", lambda match: _BEFORE_A_NAME[match[1]]),
    (rf"\betc{_STOP}", "et cetera"),
    # Figures. Each rule leaves digits that a later one will not take for its own.
    (r"(?<![\w-])(?:1-)?(?:\d{3}-)?\d{3}-(?!\d[05]00)\d{4}(?![\w-])", _phone_number),
    (r"(?<![\w-])(\d{4})-(\d\d)-(\d\d)(?![\w-])", r"\1, \2, \3"),
    (rf"(?<![\w.,:{_SIGNS}–-])({_FIGURE}(?:k| ?[ap]\.?m\.?)?)[-–](?={_FIGURE}(?![-–]\d))", r"\1 to "),
    (rf"(?<![\w.])[-−](?={_SIGN}?\d)", "minus "),
    (r"(?<![\w:.,])(\d\d?:[0-5]\d):[0-5]\d(?= ?(?i:[ap]\.?m)\b)", r"\1"),  # Nobody says a clock's seconds.
    (rf"{_ARTICLE}(?<![\w:.,])(\d{{1,3}}):([0-5]\d):([0-5]\d)(?!:?\d)", _duration),
    (rf"(?<![\w:.,{_SIGNS}])([01]?\d|2[0-3]):([0-5]\d)(?![\d:])( ?(?i:[ap]\.?m)\b)?", _time),
    (rf"(?<![\w{_SIGNS}.,])['’]?(1[5-9]|20)?(\d0)'?s\b", _decade),
    (rf"(?<![\w{_SIGNS}.,])(1[5-9]|20)(\d\d)(?![\w%]|[.,]\d| [a-z]{{2,}}(?<![aisu])s\b)", _year),
    (rf"({_NUMBER}) ?([€¥₽])(?! ?\d)", r"\2\1"),
    (rf"{_ARTICLE}(?P<sign>{_SIGN}) ?(?P<amount>\d++(?:[.,]\d+)*+){_SCALE}", _money),
    (r"(?<![\w.])(\d)' ?(\d\d?)(?:\"|''|(?!\w))", r"\1 foot \2"),
    (r"(?<![\w/])(\d\d?)/(\d\d?)/(\d{2,4})\b", r"\1, \2, \3"),
    (r"(?<![\w/.])(\d{1,3} )?(\d{1,3})[/⁄](\d{1,3})(?![\w/])", _fraction),
    (rf"{_ARTICLE}(?P<amount>{_NUMBER})[ -]?(?P<unit>{_either(_UNITS)})s?{_STOP}", _measure),
    (r"(?<=\d)x(?=\d)", " by "),
    (r"(?<![\w.])\.(?=\d)", "0."),
]
_COMPILED = [(re.compile(pattern), words) for pattern, words in _RULES]


def in_words(text: str) -> str:
    for pattern, words in _COMPILED:
        text = pattern.sub(words, text)
    return text
