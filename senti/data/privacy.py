"""What a model must not repeat: contact details, and the sentences that it learned from."""

import zlib

import regex

CONTACT = regex.compile(
    r"""
      \w\ ?[@＠]\ ?[\w-]++\ ?\.\ ?\p{L}                              # an e-mail address
    | \d(?:[-–./()]{0,2}\d){6}                                      # a phone number in one piece
    | (?<!\d[-–./()\s]{0,3})\d(?:[-–./()\s]{0,3}\d){6,14}+(?![-–./()\s]{0,3}\d)  # or in groups
    """,  # noqa: RUF001
    regex.VERBOSE,
)
NO_LETTER = regex.compile(r"\W+")


def has_contact(text: str) -> bool:
    return CONTACT.search(text) is not None


def digest(text: str) -> int:
    """32 bits that know a sentence again in any case or punctuation, and cannot give it back."""
    return zlib.crc32(NO_LETTER.sub("", text.lower()).encode())
