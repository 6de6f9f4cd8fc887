"""The order of a set of answers, where their numbers or their words show it."""

from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from itertools import pairwise

from pcadesk.data.answers import lexicon
from pcadesk.data.answers.lexicon import ANY
from pcadesk.data.answers.meaning import Meaning, is_unsure, meaning, numbered

Scores = dict[str, float]

_STEM = 6  # the letters that the forms of one word share: comfortable, comfortably
_MOST_STRAYS = 0.02  # the share of cells that may hold something else than the scale's answers


def scores_of(counts: Mapping[str, int]) -> Scores:
    """The score of each answer, given how often each was chosen. Empty if the order cannot be told.

    An answer that is left out is "not sure" beside the scale, or a rare stray.
    """
    answers = list(counts)
    by_words = _by_words(counts) or _by_differing_words(counts)
    by_numbers = _by_numbers(answers)
    if by_numbers and (not by_words or _agree(by_numbers, by_words)):
        return by_numbers
    return by_words or _by_named_ends(answers)


def is_only_numbered(answers: Collection[str]) -> bool:
    """Whether the numbers are all that orders them, as they would order `1. Law, 2. Arts, 3. Science` too."""
    parts = [numbered(answer) for answer in answers]
    return all(number is not None and words for number, words in parts) and not _by_words(Counter(answers))


def _by_numbers(answers: Sequence[str]) -> Scores:
    """`1 - Never`, `2`, `3`, `4 (always)`. Amounts such as `1 mg`, `2 mg` have the same words throughout."""
    parts = {answer: numbered(answer) for answer in answers}
    scores = {answer: float(number) for answer, (number, _) in parts.items() if number is not None}
    words = [words for _, words in parts.values() if words]
    are_named = all(len(word) > 2 or not word.isascii() for word in words)
    are_distinct = len({word.rstrip("s") for word in words}) == len(words)
    if (
        len(scores) < len(answers)
        or not are_named
        or not are_distinct
        or max(scores.values(), default=0) > 11
    ):
        return {}
    named = [score for answer, score in scores.items() if parts[answer][1]]
    is_rate = any(meaning(answer).family == "rate" for answer in answers)
    return {} if is_rate or len(set(named)) < len(named) else scores


def _agree(numbers: Scores, words: Scores) -> bool:
    """Whether the numbers rise or fall with the words. A form's own numbers may be mistyped."""
    steps = [numbers[b] - numbers[a] for a, b in pairwise(sorted(words, key=words.__getitem__))]
    return min(steps) > 0 or max(steps) < 0


def _by_named_ends(answers: Sequence[str]) -> Scores:
    """`Not at all`, `2`, `3`, `4`, `Very much`, where the middle may have a name too."""
    scores = {answer: float(answer) for answer in answers if answer.isdecimal() and len(answer) < 3}
    ranks = _by_words(Counter(answer for answer in answers if answer not in scores))
    if len(scores) < 2 or len(scores) + len(ranks) < len(answers):
        return {}
    low, high = int(min(scores.values())) - 1, int(max(scores.values())) + 1
    free = [float(score) for score in range(low, high + 1) if score not in scores.values()]
    if low not in (0, 1) or len(free) != len(ranks):
        return {}
    return scores | dict(zip(sorted(ranks, key=ranks.__getitem__), free, strict=True))


def _by_differing_words(counts: Mapping[str, int]) -> Scores:
    """`Rarely helps`, `Often helps` and `Always helps`, without the words that all of them have."""
    words = {answer: lexicon.answer_key(answer).split() for answer in counts}
    shared = set.intersection(*map(set, words.values())) if len(words) > 2 else set()
    rest = {" ".join(word for word in own if word not in shared): answer for answer, own in words.items()}
    if not shared or "" in rest or len(rest) < len(counts):
        return {}
    scores = _by_words({text: counts[answer] for text, answer in rest.items()})
    return {rest[text]: score for text, score in scores.items()}


def _by_words(counts: Mapping[str, int]) -> Scores:
    if any(number is not None and not words for number, words in map(numbered, counts)):
        return {}
    meanings = _with_one_stem({answer: meaning(answer) for answer in counts})
    family = _commonest_family(meanings, counts)
    strengths = {
        answer: found.strength for answer, found in meanings.items() if found.family in (family, ANY)
    }
    if sum(counts[answer] for answer in counts.keys() - strengths) > _MOST_STRAYS * sum(counts.values()):
        return {}
    sure = {answer: strength for answer, strength in strengths.items() if not is_unsure(answer)}
    if not _lacks_middle(list(sure.values())):
        strengths = sure
    if not _is_unambiguous(list(strengths.values()), family):
        return {}
    points = _points(set(strengths.values()), family)
    first = 0.0 if len(points) == 2 else 1.0  # no and yes are 0 and 1
    return {answer: points.index(strength) + first for answer, strength in strengths.items()}


def _with_one_stem(meanings: dict[str, Meaning]) -> dict[str, Meaning]:
    """`unhelpful` is the opposite of `helpful` where the scale has both."""
    families = {found.family for found in meanings.values()}

    def stemmed(family: str, strength: float) -> Meaning:
        negated = lexicon.NEGATING_PREFIX.fullmatch(family)
        if negated and negated[1] in families:
            family, strength = negated[1], -strength
        alike = (other for other in families if other[:_STEM] == family[:_STEM] and other[:-2] in family)
        return Meaning(min(alike), strength)

    return {answer: stemmed(*found) for answer, found in meanings.items()}


def _commonest_family(meanings: Mapping[str, Meaning], counts: Mapping[str, int]) -> str:
    """A word that the lexicon lacks makes a family only if it comes in several strengths."""
    cells: Counter[str] = Counter()
    for answer, (family, _) in meanings.items():
        if family in lexicon.FAMILIES or sum(other.family == family for other in meanings.values()) > 1:
            cells[family] += counts[answer]
    return max(cells.keys() - {ANY} or {ANY}, key=lambda family: (cells[family], family))


def _lacks_middle(strengths: Sequence[float]) -> bool:
    """Whether there are two or more steps to either side, and none between the sides."""
    below, above = sum(strength <= -0.5 for strength in strengths), sum(s >= 0.5 for s in strengths)
    return below + above == len(strengths) > 2 and abs(below - above) <= 1 and min(strengths) > -5


def _is_unambiguous(strengths: Sequence[float], family: str) -> bool:
    sided = [strength for strength in strengths if strength]
    if len(set(sided)) < len(sided) or len(set(strengths)) < 2:
        return False
    if family == "yes" and len(strengths) > 3 and max(strengths) <= 1:  # people's own words between the two
        return False
    # In "Not important, Slightly important, Neutral, Important", forms put "Neutral" on either side.
    is_one_sided = sum(strength < 0 for strength in sided) == 1 and len(sided) > 3
    has_weak = any(0 < strength <= 0.5 for strength in sided)
    return not (0 in strengths and is_one_sided and has_weak and family not in lexicon.FAMILIES)


def _points(strengths: set[float], family: str) -> list[float]:
    """The scale's points, with one that nobody chose where the other side shows that it was offered."""
    mirrored = strengths | {-strength for strength in strengths}
    sides = {s for s in strengths if s > 0}, {-s for s in strengths if s < 0}
    is_nested = sides[0] <= sides[1] or sides[1] <= sides[0]
    return sorted(mirrored if family in lexicon.SYMMETRIC and 0 in strengths and is_nested else strengths)
