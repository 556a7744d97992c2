"""Every phrase that the menu or a language file knows, and where those stand in a message."""

from collections.abc import Iterable, Iterator, Sequence

from rapidfuzz import process
from rapidfuzz.distance import OSA

from intents.declaration import Intent, Slot
from intents.request import Kind
from intents.scan.marks import Phrase
from intents.tokens import is_burmese, tokenize
from intents.vocabulary import burmese, calendar, english

_SHORTEST_MISSPELT_VERB = 6
_SHARED_PHRASES = (
    *(english.FILLER, english.QUESTION_FILLER, english.NEGATIONS, english.SUPPOSITIONS, english.MODIFIERS),
    *(english.QUESTION_OPENERS, english.CORRECTIONS, english.REJECTIONS, english.REVISION_FILLER, english.ADDITIONS),
    *(english.REMOVALS, english.EACH, english.ACCOUNT_KINDS, english.EXCLUSIONS, english.ON_RECEIPT),
)


def standard(word: str) -> str:
    plain = word.replace("'", "") or word
    return english.SYNONYMS.get(plain, plain)


def _spelling(phrase: str) -> tuple[str, ...]:
    return tuple(standard(token.text) for token in tokenize(phrase))


def _text_cues(intents: Iterable[Intent]) -> set[str]:
    return {cue for intent in intents for slot in intent.slots if slot.kind is Kind.TEXT for cue in slot.cues}


class Lexicon:
    """`reserved` words are never the prefix or the typo of a name."""

    def __init__(self, intents: Iterable[Intent]) -> None:
        self.intents = {intent.name: intent for intent in intents}
        declared = {phrase for intent in self.intents.values() for phrase in intent.phrases}
        meanings = [(phrase, phrase, False) for phrase in sorted(declared.union(*_SHARED_PHRASES))]
        meanings += [(word, meaning, False) for word, meaning in burmese.WORDS.items()]
        meanings += [(word, meaning, True) for word, meaning in burmese.POSTPOSITIONS.items()]
        self._by_first_word: dict[str, list[tuple[tuple[str, ...], str, bool]]] = {}
        for spelled, meaning, trails in meanings:
            first, *rest = _spelling(spelled)
            self._by_first_word.setdefault(first, []).append((tuple(rest), meaning, trails))

        self.by_verb: dict[str, list[Intent]] = {}
        self.by_cue: dict[str, list[Slot]] = {}
        for intent in self.intents.values():
            for verb in intent.verbs:
                self.by_verb.setdefault(verb, []).append(intent)
            for cue, slots in intent.cued.items():
                self.by_cue.setdefault(cue, []).extend(slots)
        self.text_cues = _text_cues(intent for intent in self.intents.values() if not intent.is_shorthand_only)
        # By verb, the cues that start free text only once that verb has been typed.
        self.own_text_cues = {
            verb: _text_cues([intent])
            for intent in self.intents.values()
            if intent.is_shorthand_only
            for verb in intent.verbs
        }
        single = {phrase for phrase, *_ in meanings if " " not in phrase}
        self.reserved = frozenset(single.union(english.SYNONYMS, english.UNITS, calendar.MONTHS, calendar.WEEKDAYS))
        self._known = self.reserved.union(*(phrase.split() for phrase, *_ in meanings))
        self._long_verbs = [verb for verb in self.by_verb if " " not in verb and len(verb) >= _SHORTEST_MISSPELT_VERB]

    def misspelt_verb(self, word: str) -> str | None:
        """The one verb that an unknown word is a slip away from. Another ending ("refunds") is not a slip."""
        if len(word) < _SHORTEST_MISSPELT_VERB or word in self._known:
            return None
        near = process.extract(word, self._long_verbs, scorer=OSA.distance, score_cutoff=1, limit=None)
        verbs = [
            verb
            for verb, *_ in near
            if verb[0] == word[0] and not word.startswith(verb) and not _may_be_another_word(word, verb)
        ]
        return verbs[0] if len(verbs) == 1 else None

    def stem_of(self, gerund: str) -> str | None:
        """The verb behind the "creating" of "would you mind creating"."""
        stem = gerund.removesuffix("ing")
        return next((word for word in (stem, stem + "e", stem[:-1]) if word in self._known and word != gerund), None)

    def find(self, words: Sequence[str]) -> list[Phrase]:
        found = [phrase for first in range(len(words)) for phrase in self._starting(words, first)]
        # A Burmese word is cut into syllables, each of which may spell another word.
        wholes = [phrase for phrase in found if is_burmese(words[phrase.first]) and phrase.stop - phrase.first > 1]
        return [
            one for one in found if one.text in english.FILLER or not any(_is_inside(one, whole) for whole in wholes)
        ]

    def _starting(self, words: Sequence[str], first: int) -> Iterator[Phrase]:
        for rest, meaning, trails in self._by_first_word.get(words[first], ()):
            at = first + 1
            for word in rest:
                while at < len(words) and words[at] != word and _is_passed_over(words, at):
                    at += 1
                if at == len(words) or words[at] != word:
                    break
                at += 1
            else:
                yield Phrase(first, at, meaning, trails)


def _is_passed_over(words: Sequence[str], at: int) -> bool:
    """Inside a phrase: an article, a hyphen, or the point of "excl. GST"."""
    is_point = words[at] == "." and words[at - 1] in ("excluding", "including", "inc", "ex")
    return is_point or words[at] in english.ARTICLES or words[at] == "-"


def _may_be_another_word(word: str, verb: str) -> bool:
    """One letter changed in a short verb often spells a word of its own: "chance"."""
    return len(word) == len(verb) == _SHORTEST_MISSPELT_VERB and sorted(word) != sorted(verb)


def _is_inside(part: Phrase, whole: Phrase) -> bool:
    return whole.first <= part.first and part.stop <= whole.stop and part[:2] != whole[:2]
