"""What a cell or a column's name says, however a person or a spreadsheet has written it."""

import re
import unicodedata
from collections.abc import Collection, Iterable, Sequence
from decimal import Decimal
from functools import lru_cache

from backstage.common.layout import clip, printable
from backstage.common.words import BadInput, listed

LONGEST_NUMBER = 400  # characters

_EXPONENT = r"(?:[eE][-+]?\d{1,3})?"
# Such as 0.85, .85 and 1,234.5
_WITH_A_POINT = re.compile(
    rf"[-+]?(\d+\.?\d*|\.\d+|[1-9]\d?\d?([, ']\d{{3}})+(\.\d+)?){_EXPONENT}", re.ASCII
)
# Such as 0,85 and 1.234,5
_WITH_A_COMMA = re.compile(
    rf"[-+]?(\d*,\d+|[1-9]\d?\d?([. ']\d{{3}})+(,\d+)?){_EXPONENT}", re.ASCII
)
_SAME_AS = {"true": "1", "false": "0", "nan": "", "<na>": ""}

# ---- Cells -------------------------------------------------------------------------------------


def readings(text: str) -> tuple[str | None, str | None]:
    """The number as Python would write it, if its decimal mark is a point, and if it is a comma.

    "1,234" gives ("1234", "1.234"), "0.85" gives ("0.85", None), and "cat" gives (None, None).
    """
    text = unicodedata.normalize("NFKC", text[:LONGEST_NUMBER])
    text = text.replace("−", "-").replace("’", "'")
    text = text.removeprefix("'")  # which exports put before a minus sign
    text = text.removesuffix("%").strip()

    with_a_point = with_a_comma = None
    if _WITH_A_POINT.fullmatch(text):
        with_a_point = re.sub("[, ']", "", text)
    if _WITH_A_COMMA.fullmatch(text):
        with_a_comma = re.sub("[. ']", "", text).replace(",", ".")
    return with_a_point, with_a_comma


def is_number(text: str) -> bool:
    return any(readings(text))


def identity(text: str) -> str:
    """One form for what is surely the same value: 4, 04 and 4.0; Good and GOOD; True and 1."""
    if text.isascii() and text.isdigit():
        return text.lstrip("0") or "0"
    with_a_point, with_a_comma = readings(text)
    number = with_a_point or with_a_comma
    if number is None:
        words = tidy_words(text)
        return _SAME_AS.get(words, words)

    digits = f"{Decimal(number) + 0:f}"  # adding 0 turns -0 into 0
    if "." in digits:
        digits = digits.rstrip("0").rstrip(".")
    return digits + "%" if "%" in text else digits


def tidy_words(text: str) -> str:
    """The text in lower case, with single spaces, and without a final full stop."""
    lower_case = unicodedata.normalize("NFKC", text).casefold()
    words = " ".join(lower_case.split())
    return words.removesuffix(".") or words


def quoted(texts: Iterable[object], most: int = 8) -> str:
    """A user's cells or names, for a message. Long ones are cut, unless two would look alike."""
    whole = [str(text) for text in texts]
    short = [clip(text, 40) for text in whole[:most]]
    if len(set(short)) < len(set(whole[:most])):
        short = [printable(text) for text in whole[:most]]
    return listed([*map(repr, short), *whole[most:]], most)


# ---- Names of columns --------------------------------------------------------------------------


@lru_cache(maxsize=50_000)
def plain_name(name: str) -> str:
    """A name without what varies by habit: "Test_Acc " and "test acc" are one name."""
    lower_case = unicodedata.normalize("NFKC", name).casefold()
    return re.sub(r"[\s_\-]+", " ", lower_case).strip()


def columns_called(typed: str, names: Collection[str]) -> list[str]:
    """The columns that a typed name stands for. Of a dotted name, the end is enough."""
    if typed in names:
        return [typed]
    wanted = plain_name(typed)
    alike = [name for name in names if plain_name(name) == wanted]
    return alike or [name for name in names if plain_name(name).endswith("." + wanted)]


def find_column(typed: str, names: Sequence[str]) -> str:
    """The one column with this name, or with this number, counted from 1."""
    found = columns_called(typed, names)
    if not found:
        found = [name for number, name in enumerate(names, start=1) if str(number) == typed]
    if len(found) != 1:
        raise no_single(typed, found or names)
    return found[0]


def no_single(typed: str, names: Iterable[str]) -> BadInput:
    """The error for a name that fits nothing, or several things."""
    typed_words = set(plain_name(typed).split())

    def shares_no_word(name: str) -> bool:
        return typed_words.isdisjoint(plain_name(name).split())

    likeliest_first = sorted(names, key=shares_no_word)  # an export can have a hundred columns
    choices = quoted(likeliest_first, most=12)
    return BadInput("there is no single {name!r}. Use one of: {names}.", name=typed, names=choices)
