"""Fitting text to a screen, on which a Chinese character takes two columns."""

import re
import unicodedata

WIDTH = 79  # one less than a projector's 80, since some terminals wrap on the last column

_HIDDEN_CATEGORIES = ("Cc", "Cf", "Cs", "Cn", "Zl", "Zp")  # Unicode's control characters and kin
_CHINESE = "\u2e80-\u9fff\uf900-\ufaff\uff00-\uffef"

# A piece of text that must stay on one line.
_PIECE = re.compile(
    rf"""
    [ ]* [（“《]* (?:±[ ])?              # the spaces before it, and what opens it
    (?:
        [{_CHINESE}]                    # one Chinese character,
      | (?:                             # or a word, which includes the spaces
            [ ][=<±][ ]                 #   in "p = 0.03" and "85% ± 2",
          | (?<=B)[ ]-[ ](?=A)          #   in "B - A",
          | ,[ ](?=[-+\d.e%]+\])        #   and in "[-1, +2]",
          | [^ “{_CHINESE}]
        )+
        (?:[ ]个百分点|[ ][个次条项行])?   #   with the Chinese unit after a number,
      | “                               # or a quotation mark that opens nothing
    )
    [，。；：？！、）”》]*                 # the punctuation that closes it
    """,
    re.VERBOSE,
)


def wrap(text: str, lead: str = "", room: int = WIDTH) -> list[str]:
    """Break text into lines. `lead` starts the first, and the others are indented to match."""
    indent = width(lead)
    lines = [""]
    for piece in _PIECE.findall(printable(text)):
        if lines[-1] and indent + width(lines[-1] + piece) > room:
            lines.append("")
        lines[-1] = (lines[-1] + piece).lstrip()
    return [lead + lines[0]] + [" " * indent + line for line in lines[1:]]


def printable(text: str) -> str:
    """Spell out control characters, which could otherwise command the terminal."""
    characters = []
    for character in text:
        if unicodedata.category(character) in _HIDDEN_CATEGORIES:
            character = ascii(character).strip("'")  # such as \x1b
        characters.append(character)
    return "".join(characters)


def width(text: str) -> int:
    """The number of columns that the text takes."""
    columns = 0
    for character in printable(text):
        if not unicodedata.combining(character):  # an accent shares its letter's column
            columns += 2 if is_wide(character) else 1
    return columns


def is_wide(character: str) -> bool:
    return unicodedata.east_asian_width(character) in ("W", "F")


def align_left(text: str, columns: int) -> str:
    return text + " " * (columns - width(text))


def align_right(text: str, columns: int) -> str:
    return " " * (columns - width(text)) + text


def clip(text: str, columns: int) -> str:
    """The text on one line, cut short with "..." if it is too long."""
    one_line = " ".join(text.split())
    kept = printable(one_line[: columns + 1])
    while width(kept) > columns:
        kept = kept.removesuffix("...")[:-1] + "..."
    return kept
