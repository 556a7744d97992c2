"""The ways that the saboteur spoils a right reading."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from random import Random

from intents.menu import MENU
from intents.proposal import REVISE, offered_slots


@dataclass
class Guess:
    """One request, as [slot, quote] pairs."""

    intent: str
    quotes: list[list[str]]


@dataclass
class Reading:
    """`rivals` are the other ways to read it. `familiar` are the catalog's names, for inventing with."""

    text: str
    guesses: list[Guess]
    rivals: Sequence[Guess]
    familiar: Sequence[str]
    chatter: list[str] = field(default_factory=list)
    unhandled: list[str] = field(default_factory=list)


Corruption = Callable[[Reading, Guess, Random], None]


def drop(_reading: Reading, guess: Guess, random: Random) -> None:
    if guess.quotes:
        guess.quotes.remove(random.choice(guess.quotes))


def swap(_reading: Reading, guess: Guess, random: Random) -> None:
    """Mostly two quotes of a kind, such as a date and a due date, since those still make a valid request."""
    pairs = [(one, other) for one in guess.quotes for other in guess.quotes if one[1] < other[1]]
    alike = [(one, other) for one, other in pairs if _kind(guess, one[0]) == _kind(guess, other[0])]
    if pairs:
        one, other = random.choice(alike if alike and random.random() < 0.8 else pairs)
        one[1], other[1] = other[1], one[1]


def misfile(_reading: Reading, guess: Guess, random: Random) -> None:
    if guess.quotes and guess.intent in MENU:
        pair = random.choice(guess.quotes)
        slots = [slot.name for slot in MENU[guess.intent].slots if slot.name != pair[0]]
        alike = [name for name in slots if _kind(guess, name) == _kind(guess, pair[0])]
        pair[0] = random.choice(alike or slots or [pair[0]])


def truncate(reading: Reading, guess: Guess, random: Random) -> None:
    if pairs := [pair for pair in guess.quotes if len(pair[1]) > 1]:
        pair = random.choice([pair for pair in pairs if " " in pair[1]] or pairs)
        pieces, glue = (pair[1].split(), " ") if " " in pair[1].strip() else (list(pair[1]), "")
        cut = random.randrange(1, len(pieces))
        kept, rest = random.choice([(pieces[:cut], pieces[cut:]), (pieces[cut:], pieces[:cut])])
        pair[1] = glue.join(kept)
        reading.chatter.append(glue.join(rest))


def stretch(reading: Reading, guess: Guess, random: Random) -> None:
    """Takes in the next word or two."""
    if guess.quotes:
        pair = random.choice(guess.quotes)
        following = reading.text.partition(pair[1])[2] if pair[1] else ""
        pair[1] += " ".join(following.split(" ")[: random.randint(2, 3)])


def invent(reading: Reading, guess: Guess, random: Random) -> None:
    """A name from the catalog, a figure, a date or an ID that the message doesn't hold."""
    if guess.quotes:
        pair = random.choice(guess.quotes)
        figure = random.choice([str(random.randint(1001, 1032)), str(random.randint(1, 190)), "6/1", "2,750"])
        pair[1] = figure if any(letter.isdigit() for letter in pair[1]) else random.choice(reading.familiar)


def grab(reading: Reading, guess: Guess, random: Random) -> None:
    """Binds words of the message, whichever they are, to a slot."""
    if guess.intent in MENU and (slots := offered_slots(MENU[guess.intent])):
        words = reading.text.split()
        first = random.randrange(len(words))
        guess.quotes.append([random.choice(slots).name, " ".join(words[first : first + random.randint(1, 3)])])


def change_intent(_reading: Reading, guess: Guess, random: Random) -> None:
    """Mostly to one that has the same slots."""
    used = {slot for slot, _ in guess.quotes}
    others = [name for name in MENU if name != guess.intent]
    alike = [name for name in others if used <= MENU[name].slot.keys()]
    guess.intent = random.choice(alike if alike and random.random() < 0.8 else [*others, REVISE])


def bury_figure(_reading: Reading, guess: Guess, random: Random) -> None:
    if figures := [pair for pair in guess.quotes if any(letter.isdigit() for letter in pair[1])]:
        random.choice(figures)[0] = random.choice(["description", "memo"])


def call_it_chatter(reading: Reading, guess: Guess, random: Random) -> None:
    if reading.unhandled:
        reading.chatter += reading.unhandled
        reading.unhandled = []
    elif guess.quotes:
        reading.chatter.append(guess.quotes.pop(random.randrange(len(guess.quotes)))[1])


def take_wrong_side(reading: Reading, guess: Guess, random: Random) -> None:
    if reading.rivals:
        rival = random.choice(reading.rivals)
        guess.intent, guess.quotes = rival.intent, [list(pair) for pair in rival.quotes]


def miscount(reading: Reading, guess: Guess, _random: Random) -> None:
    """Loses one of several requests, or gives a lone one twice."""
    if len(reading.guesses) > 1:
        reading.guesses.remove(guess)
    else:
        reading.guesses.append(Guess(guess.intent, [list(pair) for pair in guess.quotes]))


def _kind(guess: Guess, slot: str) -> object:
    found = MENU[guess.intent].slot.get(slot) if guess.intent in MENU else None
    return found and (found.kind, found.catalogs)


CORRUPTIONS: tuple[Corruption, ...] = (
    *(drop, swap, misfile, truncate, stretch, invent, grab),
    *(change_intent, bury_figure, call_it_chatter, take_wrong_side, miscount),
)
