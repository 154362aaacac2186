"""What belongs to one customer, and so must never reach a model.

Contact and payment details are known by their shape. Identifiers and names are known by their
shape and their rarity: a product's number is in many reviews, and an order's in few.
"""

import zlib
from collections import Counter
from collections.abc import Iterator, Sequence

import regex

from senti.data.names import FEW_REVIEWS, STREETS, naming_sentences

KINDS = {
    "email_address": "an e-mail address",
    "link": "a link or handle",
    "payment_details": "a card or account number",
    "address": "an address or postcode",
    "phone_number": "a phone number",
    "identifier": "an order number or other identifier",
    "name": "a name that few reviews share",
}


def any_of(*patterns: str) -> regex.Pattern[str]:
    """To keep the time linear, a repeat is bounded, or is tried only at the start of a word."""
    return regex.compile("|".join(patterns), regex.IGNORECASE)


AT, DOT = r"(?:[@\uff20]|[(\[{<]at[)\]}>])", r"(?:\.|[(\[]?dot[)\]]?)"
DOMAIN = r"(?:com|org|net|edu|gov|info|io|co|me|uk|de|fr|nl|ru|cn|jp|au|br)\b"
EMAIL = any_of(
    rf"\w ?{AT} ?[\w-]{{1,63}} ?{DOT} ?\p{{L}}{{2}}|\w@\p{{L}}{{3}}",  # jo@example.org
    rf"\bat [\w-]{{1,63}} [(\[]?dot[)\]]? {DOMAIN}",  # jo at example dot org
    rf"\bat (?:\w{{0,9}}mail|yahoo|outlook|icloud|aol|gmx) ?\. ?{DOMAIN}",  # jo at gmail.com
)
LINK = any_of(r"https?://", r"\bwww\.\w", rf"\w\.{DOMAIN}/\w")
HANDLE = any_of(
    r"(?<!\w)(?:@|u/)(\p{L}\w++)",  # @jo, u/jo
    r"\b([^\W_]++_\w++)",  # jo_84
    r"\b(\w{3,63}+)\.(?:com|org|net)\b",  # jo.com
)
ALONE, END = r"(?<![\w+]|\d[-\u2013./,:])", r"(?!\w|[-\u2013./,:]\d)"
AMOUNT = r"\d[\d.,]{0,14}+(?: ?[-\u2013] ?\d[\d.,]{0,6}+)?"
DATE = any_of(
    rf"{ALONE}\d\d?(?<by> ?[-./] ?)\d\d?\g<by>(?:19|20)?\d\d{END}",  # 31/07/2018
    rf"{ALONE}(?:19|20)\d\d(?<by>[-./])\d\d?\g<by>\d\d?{END}",  # 2018-07-31
)
HARMLESS = any_of(
    DATE.pattern,
    rf"{ALONE}(?<!\d )(?:19|20)\d\d ?[-\u2013/] ?(?:19|20)\d\d{END}",  # 2017-2018
    rf"{ALONE}\d\d?(?::\d\d|\.\d\d?\.\d{{1,5}}){END}",  # 12:30, 10.2.14393
    rf"{ALONE}\d{{1,3}}(?:\.\d00|,\d{{3}}){{1,3}}(?:[.,]\d\d?)?{END}",  # 1,299.99, 1.500.000
    rf"{ALONE}\d{{1,5}}[.,]\d\d?{END}",  # 4.50
    rf"(?:\p{{Sc}}|\b(?:usd|eur|gbp|rp|rs|inr|v|version|firmware|build|model))\.? ?{AMOUNT}",
    rf"{ALONE}(?<!\d[ )]{{1,2}})(?:\d\d? )?{AMOUNT} ?(?:[\p{{Sc}}%円元원](?!\d)|x ?\d{{3,4}}\b"
    r"|(?:dollars|euros?|usd|eur|rupiah|kr|mah|rpm|hz|btu|km|miles|steps|hours)\b)",
)
PAYMENT = any_of(
    r"\b[a-z]{2}\d\d(?: ?[a-z\d]{4}) ?\d{4} ?\d{3}",  # an IBAN
    r"\b[2-6]\d{3}[- ]?\d{4}[- ]?\d\d[- ]?\d\d[- ]?\d{3,4}\b",  # a card
    r"(?:\bend(?:s|ing)(?: in| with)?|\blast (?:four|4)(?: digits)?|[x*•]{4})[-: ]{0,2}\d{4}\b",
)
HOUSE = r"\b\d{1,5}[a-z]?,? (?!stars?\b|min|hour|mile|day|year|time|block|[gt]b)"
PLACES = r"(?:drive|dr|way|court|ct|place|close|square|circle|gardens|grove|hill|walk|crescent)\b"
ADDRESS = any_of(
    rf"{HOUSE}(?:(?!(?:the|a|of|on|my|and) )[\w'.]{{1,20}} ){{1,3}}(?:{'|'.join(STREETS)})\b",
    rf"{HOUSE}(?-i:(?:\p{{Lu}}\w{{1,20}} ){{1,3}}(?=\p{{Lu}})){PLACES}",  # 14 Maple Drive
    rf"\b(?:at|to|is) {HOUSE}(?:\p{{L}}{{3,20}} ){{1,2}}{PLACES}",  # at 14 maple drive
    rf"{HOUSE}(?:rue|avenue|boulevard|chemin|allée|impasse) \p{{L}}",
    r"\b(?:calle|avenida|rua|(?-i:Via)|piazza|jalan|jl|ul|ул)\.? (?:\p{L}{1,20}[.,]? ){1,3}"
    r"(?:\. )?\d",  # Calle Mayor 14
    r"\w(?:stra(?:ß|ss)e|str\.|weg|gasse|platz|allee|straat|laan|gracht|vägen|vej) \d|\bstraße \d",
    r"[路街道巷弄]\d{1,5}[号號]|\d丁目|〒|[로길] \d",
    r"\b(?:p\.? ?o\.? box|apt\.?|apartment|flat|suite|post ?code|zip(?: code)?)(?: is)?:? #?\d\w",
    r"\b[a-z]{1,2}\d[a-z\d]? \d(?!st|nd|rd|th|am|pm|[gmt]b|hr|yr|ft|in)[a-z]{2}\b",  # LS1 4AB
    r"\b[a-z]\d[a-z] ?\d[a-z]\d\b",  # K1A 0B1
    r"\b(?-i:[A-Z]{2},? \d{5}|\d{4} ?[A-Z]{2} [A-Z][a-z]+)\b",  # IL 62704, 1012 AB Amsterdam
)
LONG_NUMBER = regex.compile(r"\+?\d(?:[-\u2010-\u2015./()\s]{0,3}\d){6,40}+")
DIGIT_WORDS = any_of(r"\b(?:(?:zero|oh|one|two|three|four|five|six|seven|eight|nine)[-, ]{0,2}){7}")
CUES = (
    "order|invoice|ticket|case|booking|reservation|confirmation|account|customer|member(?:ship)?"
    "|ref(?:erence)?|serial|tracking|claim|policy|passport|plate|room|code|pin|id|username"
    "|parcel|shipment|voucher|login|instagram"
)
CUED = rf"\b(?:{CUES})(?:[.:# ]{{1,3}}(?:number|no|is|was)\b){{0,2}}[.:# ]{{1,3}}"
ORDER = any_of(rf"(?:{CUED}|[a-z])\Z")
IDENTIFIER = any_of(
    rf"{CUED}(?=[a-z-]{{0,12}}\d)(?!\d\d?(?:st|nd|rd|th)\b)(\w[\w-]{{2,40}})",  # order A-17
    r"\b([a-z]{1,4}-\d{4,9}-\w{1,9})",  # ZX-4821-QP
    r"# ?(\d{3,40})|(?<!\d)(?!\d{2,3}000\b)(\d{5,40})",  # #482, 48213
    r"\b(?=\w{6})([a-z]{0,4}(?:\d{1,3}[a-z]{1,4}){2,9}\d{0,3})\b",  # X7K9QP, but not WH1000XM4
)
DIGIT = regex.compile(r"\d")
SIGN_OF_ONLINE = regex.compile(r"[@\uff20_/]|\.\w|\b(?:at[)\]}>]|dot|AT[)\]}>]|DOT)\b")

# The coarser rule by which the papers' corpora are prepared, and samples are checked.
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


def is_phone(number: str) -> bool:
    """With a country code, or of a length that one of three large numbering plans has."""
    from phonenumbers import is_possible_number_string

    return any(is_possible_number_string(number, region) for region in ("US", "GB", "CN"))


def details(text: str) -> Iterator[tuple[str, str | None]]:
    """The kind of each detail, and the part that has to be rare for it to be private, if any."""
    if SIGN_OF_ONLINE.search(text):
        if EMAIL.search(text):
            yield "email_address", None
        if LINK.search(text):
            yield "link", None
        yield from (("link", "".join(groups).lower()) for groups in HANDLE.findall(text))
    if DIGIT.search(text) and DIGIT.search(rest := HARMLESS.sub(" ~ ", text)):
        if PAYMENT.search(rest):
            yield "payment_details", None
        if ADDRESS.search(rest):
            yield "address", None
        identifiers = ["".join(groups).lower() for groups in IDENTIFIER.findall(rest)]
        if number := LONG_NUMBER.search(rest):
            is_order = ORDER.search(rest[: number.start()][-40:])
            yield "phone_number" if is_phone(number[0]) and not is_order else "identifier", None
        yield from (("identifier", identifier) for identifier in identifiers)
    elif DIGIT_WORDS.search(text):
        yield "phone_number", None


def private_sentences(reviews: Sequence[Sequence[str]]) -> dict[str, str]:
    """Each sentence that holds something private, with its kind. `reviews` has no repeats."""
    found, sharing = {}, Counter[str | None]()
    for review in reviews:
        own = {text: listed for text in review if (listed := list(details(text)))}
        sharing.update({part for listed in own.values() for _, part in listed if part})
        found.update(own)
    private = dict.fromkeys(naming_sentences(reviews), "name")
    for text, listed in found.items():
        if kinds := [kind for kind, part in listed if sharing[part] <= FEW_REVIEWS]:
            private[text] = kinds[0]
    return private
