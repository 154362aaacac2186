"""One spelling for each text, so that casing and spacing earn nothing."""

import unicodedata

import regex

CLITIC = r"(?:s|m|d|re|ve|ll)\b"


def compiled(*rules: tuple[str, str]) -> list[tuple[regex.Pattern[str], str]]:
    return [(regex.compile(pattern), replacement) for pattern, replacement in rules]


RESPELLINGS = compiled(
    (r"\p{Cf}", ""),
    (r"[`\u2018\u2019]", "'"),
    (r"''|[“”„]", '"'),
    (r"-lrb-", "("),
    (r"-rrb-", ")"),
    (r"\.(?:\s*\.)+", "..."),
    (r"[\u2013\u2014]|-(?:\s*-)+", " -- "),
    (r"n\s*'\s*t\b", " n't"),
    (rf"'\s*(?={CLITIC})", " '"),
    (r"\b(can(?=not\b)|gon(?=na\b)|wan(?=na\b)|got(?=ta\b))", r"\1 "),
)
TOKEN = regex.compile(rf"n't|'{CLITIC}|\.\.\.|--|\w+(?:(?:-|(?<=\d)[.,:](?=\d))\w+)*|\S")
JOININGS = compiled(
    (r"_num_", "3"),  # the Yelp corpus hides numbers; three stars take no side
    (rf" (?=n't|'{CLITIC}|[.,;:!?%)])|(?<=[$(]) ", ""),
    (r'" ([^"]*) "', r'"\1"'),
    (r"\b(gon(?= na\b)|wan(?= na\b)|got(?= ta\b)) ", r"\1"),
    (r"(?<=\w)$", "."),
)
CAPITAL = regex.compile(r"(?<=^|[.!?] )\w|\bi\b")


def normal_form(text: str) -> str:
    """Lower-cased Penn Treebank tokens between single spaces: "I can't!" is "i ca n't !"."""
    text = unicodedata.normalize("NFKC", text.replace("\u00b4", "'")).lower()
    for pattern, replacement in RESPELLINGS:
        text = pattern.sub(replacement, text)
    return " ".join(TOKEN.findall(text))


def readable(text: str) -> str:
    """The normal form, spaced and capitalised like the text that pretrained models learnt from."""
    text = normal_form(text)
    for pattern, replacement in JOININGS:
        text = pattern.sub(replacement, text)
    return CAPITAL.sub(lambda letter: letter[0].upper(), text)
