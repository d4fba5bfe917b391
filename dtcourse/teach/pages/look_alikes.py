"""Finding students whose written answers, or unusual code, are nearly the same.

Right answers are naturally alike, so only rare phrases count: runs of words that are not in the
lesson, its hints or its model code, and that few in the class use. Two answers are compared only if
they share many of those, which keeps the work near linear in the size of the class.
"""

import builtins
import keyword
import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from itertools import combinations
from typing import NamedTuple

from rapidfuzz.distance import Indel

PROSE_TOKEN = re.compile(r"[\u0e00-\u0eff\u3040-\u30ff\u3400-\u9fff]|\w+")
"""A word or, in scripts that put no spaces between words, a character."""
CODE_TOKEN = re.compile(r'(?s:""".*?""")|#.*|(\.?\w+|\S)')
PYTHON = {*keyword.kwlist, *dir(builtins), "np", "pd"}
MOST_TOKENS = 5_000


class Standard(NamedTuple):
    """What it takes for two answers of one kind to count as nearly the same."""

    phrase: int
    """Tokens in a phrase."""
    rare_phrases: int
    similarity: float
    """The share of their tokens that the two have in common, in the same order."""


PROSE, CODE = Standard(4, 10, 0.7), Standard(6, 30, 0.9)


def tokens_of(text: str, is_code: bool) -> list[str]:
    """In code, comments and docstrings are dropped, and every variable has the same name."""
    if not is_code:
        return PROSE_TOKEN.findall(text.casefold())
    tokens = filter(None, CODE_TOKEN.findall(text))
    return ["v" if each.isidentifier() and each not in PYTHON else each for each in tokens]


def phrases_of(tokens: list[str], length: int) -> set[tuple[str, ...]]:
    return set(zip(*(tokens[i:] for i in range(length)), strict=False))


def look_alikes(answers: dict[str, str], given: Iterable[str], is_code: bool) -> list[list[str]]:
    """Groups of the keys of `answers`. `given` are the texts that every student had."""
    standard = CODE if is_code else PROSE
    tokens = {who: tokens_of(text, is_code)[:MOST_TOKENS] for who, text in answers.items()}
    known = set().union(*(phrases_of(tokens_of(x, is_code), standard.phrase) for x in given))
    users: dict[tuple[str, ...], list[str]] = defaultdict(list)
    for who, own in tokens.items():
        for phrase in phrases_of(own, standard.phrase) - known:
            users[phrase].append(who)
    few = min(max(6, len(answers) // 10), 30)
    sharing = Counter((*each,) for each in users.values() if 1 < len(each) <= few)
    shared: Counter[tuple[str, str]] = Counter()
    for people, n_phrases in sharing.items():
        shared.update(dict.fromkeys(combinations(people, 2), n_phrases))
    pairs = [
        (a, b)
        for (a, b), count in shared.items()
        if count >= standard.rare_phrases
        and Indel.normalized_similarity(tokens[a], tokens[b]) >= standard.similarity
    ]
    return sorted(joined(pairs))


def joined(pairs: list[tuple[str, str]]) -> Iterator[list[str]]:
    """The groups that pairs link up into.

    >>> sorted(joined([("a", "b"), ("c", "d"), ("b", "e")]))
    [['a', 'b', 'e'], ['c', 'd']]
    """
    group_of: dict[str, frozenset[str]] = {}
    for pair in pairs:
        group = frozenset(pair).union(*(group_of.get(each, ()) for each in pair))
        group_of |= dict.fromkeys(group, group)
    return map(sorted, set(group_of.values()))
