"""Computer players. They know the start animal and the reading, and nothing else."""

from collections.abc import Mapping
from dataclasses import dataclass
from random import Random

from voice_game.core.game import chance
from voice_game.core.ladder import FASTEST_PACE
from voice_game.core.players import Level, Player
from voice_game.games.cadomino.layout import Domino, follow
from voice_game.games.cadomino.rules import Position


@dataclass(frozen=True)
class _Ability:
    quickest: float  # Seconds of thought after the reading.
    slowest: float
    slips: float  # How often it loses the thread and ends on a decoy.


_SKILLS = {
    Level.EASY: _Ability(quickest=15, slowest=24, slips=0.35),
    Level.NORMAL: _Ability(quickest=9, slowest=17, slips=0.22),
    Level.HARD: _Ability(quickest=8, slowest=15, slips=0.08),
}


_EAGERNESS = 0.12  # Of the whole range of paces, for each card that it is behind.


def _ability(position: Position, seat: int, player: Player) -> _Ability:
    """One that keeps pace also eases off when it is ahead, so that games are close."""
    if player.pace is None:
        return _SKILLS[player.level]
    others = (len(cards) for other, cards in enumerate(position.won) if other != seat)
    behind = max(others, default=0) - len(position.won[seat])
    effort = min(max(player.pace / FASTEST_PACE + _EAGERNESS * behind, 0), 1)
    slowness = 2 ** (1 - 2 * effort)
    return _Ability(8 * slowness, 15 * slowness, slips=0.55 * (1 - effort))


@dataclass(frozen=True, order=True)
class Guess:
    seconds: float
    seat: int
    animal: str


def _answer(
    start: str, reading: tuple[Domino, ...], coloured: list[str], skill: _Ability, random: Random
) -> str:
    answer = follow(start, reading)[-1]
    if random.random() < skill.slips:
        return random.choice([animal for animal in coloured if animal != answer])
    return answer


def _guess(position: Position, seat: int, skill: _Ability) -> Guess:
    random = chance(position.seed, "guess", position.turned_up, seat)
    card, reading = position.current.card, position.current.reading
    animal = _answer(card.animal, reading, position.coloured, skill, random)
    return Guess(random.uniform(skill.quickest, skill.slowest), seat, animal)


def next_guess(position: Position, players: Mapping[int, Player]) -> Guess:
    """The call of the computer whose card it is or, in a race, of the quickest one."""
    return min(
        _guess(position, seat, _ability(position, seat, player))
        for seat, player in players.items()
        if player.computer and position.current.seat in (None, seat)
    )
