"""The dominoes on the table, the cards that they make, and how a card is read aloud."""

from dataclasses import dataclass
from itertools import pairwise
from random import Random

from voice_game.core.game import Pieces
from voice_game.core.ladder import TOP_RUNG

Domino = tuple[str, str]

CHAIN_LENGTH = 3
RING_SIZE = 2 * CHAIN_LENGTH  # So three steps either way reach the same animal.
CHAINS = {1: 2, 2: 3, 3: 2, 4: 3, 5: 4}  # By rung.


@dataclass(frozen=True)
class Animal:
    name: str
    colour: str
    present: str


@dataclass(frozen=True)
class Card:
    animal: str
    colour: str
    present: str


@dataclass(frozen=True)
class Layout:
    """Neighbours in a ring share a domino. Each ring has each colour once."""

    rings: tuple[tuple[Animal, ...], ...]

    @classmethod
    def shuffled(cls, pieces: Pieces, random: Random) -> "Layout":
        def scrambled(kind: str) -> list[str]:
            return random.sample([piece.name for piece in pieces[kind]], len(pieces[kind]))

        names, presents = scrambled("animals"), scrambled("presents")
        return cls(
            tuple(
                tuple(Animal(names.pop(), c, presents.pop()) for c in scrambled("colours"))
                for _ in range(len(names) // RING_SIZE)
            )
        )

    @property
    def animals(self) -> dict[str, Animal]:
        return {animal.name: animal for ring in self.rings for animal in ring}

    @property
    def dominoes(self) -> list[Domino]:
        return [(a.name, b.name) for ring in self.rings for a, b in pairwise((*ring, ring[0]))]

    def chain(self, start: str, direction: int = 1) -> list[str]:
        """The start animal, and the new animal of each of the next three dominoes."""
        names = next(n for ring in self.rings if start in (n := [a.name for a in ring]))
        at = names.index(start)
        return [names[(at + direction * step) % RING_SIZE] for step in range(CHAIN_LENGTH + 1)]

    def partners(self, name: str) -> tuple[str, str]:
        return self.chain(name, 1)[1], self.chain(name, -1)[1]

    def card(self, start: str) -> Card:
        answer = self.animals[self.chain(start)[-1]]
        return Card(start, answer.colour, answer.present)

    def reading(self, start: str, rung: int, random: Random) -> tuple[Domino, ...]:
        """The card's chain among decoys that are just as long and end on the same colour."""
        colour, answer = self.card(start).colour, self.chain(start)[-1]
        decoys = [a.name for a in self.animals.values() if a.colour == colour and a.name != answer]
        ends = [answer, *random.sample(decoys, CHAINS[rung] - 1)]
        chains = [self.chain(end, random.choice((1, -1)))[::-1] for end in ends]
        read: list[Domino] = []
        for step in zip(*map(pairwise, chains), strict=True):
            read += random.sample(step, len(step))
        if rung == TOP_RUNG:
            random.shuffle(read)
        return tuple(random.choice(((a, b), (b, a))) for a, b in read)


def follow(start: str, reading: tuple[Domino, ...]) -> list[str]:
    """The chain from `start`, worked out as a listener would: from the reading alone."""
    chain = [start]
    for _ in range(CHAIN_LENGTH):
        crossings = (domino for domino in reading if chain[-1] in domino)
        chain.append(next(half for domino in crossings for half in domino if half not in chain))
    return chain
