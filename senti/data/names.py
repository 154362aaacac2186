"""The names of people that few reviews share.

Faker's lists say what can be a name, and wordfreq's what is an ordinary word.
"""

import pkgutil
import sys
from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from functools import cache
from importlib import import_module
from itertools import chain, compress, pairwise

import regex

from senti.data.text import UNSPACED

FEW_REVIEWS = 5
# Shares of a language's words, from one in two thousand down to one in a million.
EVERYDAY, FREQUENT, COMMON, UNCOMMON = 5e-4, 1e-4, 1e-5, 1e-6
WORD = regex.compile(rf"\b[[\p{{L}}\p{{M}}]--[{UNSPACED}]]++(?:'t)?\b", regex.VERSION1)
ALSO_WORDS = regex.compile(
    "amber|angel|autumn|bill|carol|chase|crystal|daisy|dawn|diamond|don|drew|faith|frank|gene"
    "|ginger|grace|grant|guy|hazel|holly|hunter|iris|jack|jade|joy|mark|max|miles|pat|pearl"
    "|penny|ray|rose|rosemary|ruby|sandy|sherry|sue|summer|victor"
)
OPENERS = {"will", "hope", "rich"}  # names too, but they start many sentences
MONTHS = {"april", "may", "june", "august"}
TITLES = {"mr", "mrs", "ms", "dr", "prof", "herr", "frau", "mme", "sra", "mbak", "named", "regards"}
ARTICLES = {"a", "an", "the", "my", "our", "your", "this", "new", "old"}
STREETS = ("street", "st", "road", "rd", "avenue", "ave", "lane", "boulevard", "blvd", "terrace")
RELATIVES = {"son", "daughter", "wife", "husband", "brother", "sister", "friend", "grandson"}
STRETCHED = regex.compile(r"(.)\1\1")
GLUED = regex.compile(rf"[{UNSPACED}\p{{Hangul}}]")
ADDRESSED = regex.compile(
    r"(\p{Han}{2})(?:先生|女士|小姐|师傅|師傅|经理|經理|さん|さま|様|氏|と申します)"
    r"|(?:我叫|名叫|名字是)(\p{Han}{2})|(\p{Katakana}{2})(?:さん|様)"
    r"|(?:คุณ(?!ภาพ)|ชื่อ) ?(\p{Thai}{4})|\b(\p{Hangul}{3}) ?(?:씨|님|고객님)"
)


@cache
def listed(kind: str, locales: str = "") -> frozenset[str]:
    """The `first` or `last` names of the locales that match a pattern."""
    from faker.providers import person

    providers = [
        import_module(f"{person.__name__}.{module.name}").Provider
        for module in pkgutil.iter_modules(person.__path__)
        if regex.match(locales, module.name)
    ]
    lists = [getattr(own, key) for own in providers for key in dir(own) if f"{kind}_names" in key]
    names = chain.from_iterable(own for own in lists if isinstance(own, Collection))
    return frozenset(name.lower() for name in names)


def languages(words: Counter[str]) -> tuple[list[str], float]:
    """English, and whichever others explain many of `words`; and the share left unexplained."""
    from wordfreq import available_languages, get_frequency_dict

    def explained(code: str) -> set[str]:
        return get_frequency_dict(code, "small").keys() & unknown

    def share(some: set[str]) -> float:
        return sum(words[word] for word in some) / max(words.total(), 1)

    codes, unknown = ["en"], set(words)
    unknown -= explained("en")
    while share(unknown) > 0.1:
        best = max(sorted(available_languages("small")), key=lambda code: share(explained(code)))
        if share(explained(best)) < 0.03:
            break
        codes.append(best)
        unknown -= explained(best)
    return codes, share(unknown)


class Usage:
    """How a corpus and its languages use each word."""

    def __init__(self, reviews: Sequence[Sequence[Sequence[str]]]) -> None:
        from wordfreq import available_languages, get_frequency_dict

        self.forms, self.words = Counter[str](), Counter[str]()  # reviews: as written, in any case
        self.things = set[str]()  # `my Sonos` is no person
        for review in reviews:
            forms = list(chain.from_iterable(review))
            self.forms.update(set(forms))
            self.words.update(set(words := list(map(str.lower, forms))))
            self.things.update(word for before, word in pairwise(words) if before in ARTICLES)
        self.rare = {word for word, count in self.words.items() if count <= FEW_REVIEWS}

        codes, unexplained = languages(self.words)
        lists = [get_frequency_dict(code) for code in codes]
        self.frequency = {word: max(own.get(word, 0) for own in lists) for word in self.words}
        self.has_dictionary = unexplained < 0.2
        is_thorough = self.has_dictionary and set(codes) <= set(available_languages("large"))
        self.unheard = {word for word in self.rare if is_thorough and not self.frequency[word]}
        self.capitals_tell = "de" not in codes  # German gives one to every noun

        local = "|".join(["en_US", "en_GB", *(f"{code}_" for code in codes[1:])])
        self.local_given, self.local_family = listed("first", local), listed("last", local)
        topics = {  # such as `Alexa`, in reviews of it
            word
            for word, count in self.words.items()
            if count > max(FEW_REVIEWS * 4, len(reviews) / 50) and self.frequency[word] < EVERYDAY
        }
        self.given, self.family = listed("first") - topics, listed("last") - topics
        self.starts = self.rare | self.given | TITLES | RELATIVES  # no other starts a name

    def is_name(self, form: str, inside: bool) -> bool:
        """By itself. `inside` says that it has a capital which its place does not explain."""
        word = form.lower()
        frequency, is_rare = self.frequency[word], word in self.rare
        if len(word) < 3 or word in MONTHS or (word in OPENERS and not inside):
            return False
        if word in self.local_given or word in OPENERS:
            stands_out = form.istitle() and (self.forms[form] <= FEW_REVIEWS or word in OPENERS)
            return stands_out or (is_rare and not ALSO_WORDS.fullmatch(word))
        if not is_rare or frequency > FREQUENT or STRETCHED.search(word):
            return False
        if word in self.things:
            return word in self.family and frequency < UNCOMMON
        inside = inside and self.capitals_tell
        is_listed = (word in self.given or word in self.family) and (len(word) > 3 or inside)
        if self.forms[word]:  # someone writes it in lower case
            repeated = word in self.unheard and self.words[word] > 1
            return frequency < UNCOMMON if is_listed else repeated
        if is_listed:
            return frequency < COMMON or (self.capitals_tell and word in self.local_family)
        if self.words[word] == 1 and len(word) < 5:  # more often a slip or an acronym
            return False
        plainly_cased = form.istitle() or form.isupper() or form.startswith("Mc")
        limit = UNCOMMON if inside else UNCOMMON / 10
        return (inside or self.has_dictionary) and plainly_cased and frequency < limit

    def is_full_name(self, first: str, second: str) -> bool:
        """Together, as `Will Young`, `mark price`, `Mr Bird` and `Harcourt Lane` are."""
        given, family = first.lower(), second.lower()
        capitalised = first.istitle() and second.istitle()
        if given in TITLES:
            return family in self.rare or second.istitle()
        if given in RELATIVES and family in self.given and family in self.rare:
            return self.frequency[family] < FREQUENT
        if family in STREETS and capitalised and given in self.rare:
            return True
        if given not in self.given or len(given) < 3 or given == family:
            return given in self.unheard and family in self.unheard
        is_local = given in self.local_given or (given in OPENERS and capitalised)
        is_foreign = given in self.rare and self.frequency[given] < FREQUENT and self.capitals_tell
        if capitalised and (is_local or is_foreign):
            return family in self.family or family in self.rare
        is_family = family in self.family and self.frequency[family] < EVERYDAY
        return (is_local or (is_foreign and family in self.rare)) and (
            is_family or family in self.unheard
        )

    def names(self, forms: Sequence[str]) -> Iterator[tuple[str, ...]]:
        """The words of each name in a sentence."""
        words = list(map(str.lower, forms))
        is_headline = sum(map(str.istitle, forms[1:])) > max(len(forms) / 2, 3)
        for n in compress(range(len(words)), map(self.starts.__contains__, words)):
            inside = n > 0 and not is_headline and forms[n].istitle()
            if self.is_name(forms[n], inside):
                yield (words[n],)
            if n + 1 < len(forms) and self.is_full_name(forms[n], forms[n + 1]):
                yield words[n], words[n + 1]


def glued_names(reviews: Sequence[Sequence[str]]) -> set[str]:
    """The sentences with a rare name in a script that sets no words apart."""
    glued = [own for review in reviews if (own := list(filter(GLUED.search, review)))]
    if not glued:
        return set()
    names = {"".join(found) for own in glued for text in own for found in ADDRESSED.findall(text)}
    for locale in ("zh_CN", "zh_TW", "ja_JP", "ko_KR"):
        names |= {(a + b)[:4] for a in listed("last", locale) for b in listed("first", locale)}
    names |= {name[:6] for name in listed("first", "th_TH") if len(name) > 3}

    def held(text: str) -> set[str]:
        text = text.replace(" ", "")
        return names.intersection(text[i : i + n] for n in range(2, 7) for i in range(len(text)))

    found = [{text: held(text) for text in own} for own in glued]
    sharing = Counter(name for own in found for name in set().union(*own.values()))
    rare = {name for name, count in sharing.items() if count <= FEW_REVIEWS}
    return {text for own in found for text, names in own.items() if names & rare}


def word_forms(text: str) -> list[str]:
    plain = text.replace("’", "'").replace("name is ", "named ")
    return list(map(sys.intern, WORD.findall(plain)))


def naming_sentences(reviews: Sequence[Sequence[str]]) -> set[str]:
    """The sentences with a rare name. A rare word of a name is a name wherever else it stands."""
    forms = {text: word_forms(text) for review in reviews for text in review}
    usage = Usage([[forms[text] for text in review] for review in reviews])
    found = [{text: set(usage.names(forms[text])) for text in review} for review in reviews]
    sharing = Counter(name for own in found for name in set().union(*own.values()))
    rare = {name for name, count in sharing.items() if count <= FEW_REVIEWS}
    words = usage.rare.intersection(chain.from_iterable(rare)) - {*TITLES, *STREETS, *RELATIVES}
    written = {form for form in usage.forms if form.lower() in words}
    written -= {word for word in words if usage.frequency[word] > COMMON}  # `bird`, but not `Bird`
    return glued_names(reviews) | {
        text
        for own in found
        for text, names in own.items()
        if not (rare.isdisjoint(names) and written.isdisjoint(forms[text]))
    }
