"""Dogs, dominoes and hands in few words."""

from collections import Counter
from collections.abc import Iterable

from voice_game.core.game import find_piece
from voice_game.core.players import Level, Player
from voice_game.core.speech import Line, Series, all_of, one_of
from voice_game.core.statechart import MOST_OPTIONS
from voice_game.core.turn import Cue, Sound
from voice_game.games.doggone.board import DOGHOUSE, DOGHOUSE_DOMINO, Domino
from voice_game.games.doggone.notes import DoggoneScene
from voice_game.games.doggone.rules import Hand, Style, legal_moves

_OPTIONS_ON_EASY = 2


def due_player(scene: DoggoneScene) -> Player:
    return scene.match.setup.players[scene.match.position.turn]


def short(scene: DoggoneScene, name: str) -> str:
    return find_piece(name, scene.pieces).short or name


def some_of(scene: DoggoneScene, names: Iterable[str]) -> Series:
    return one_of(short(scene, name) for name in list(names)[:MOST_OPTIONS])


def domino(scene: DoggoneScene, halves: Domino, count: int = 1) -> Line:
    if halves == DOGHOUSE_DOMINO:
        return Line("doggone.doghouses", count=count)
    return Line("doggone.domino", a=short(scene, halves[0]), b=short(scene, halves[1]), count=count)


def hand(scene: DoggoneScene, dominoes: Hand) -> Series:
    order = (*scene.match.position.halves, DOGHOUSE)
    kinds = sorted(Counter(dominoes).items(), key=lambda kind: [order.index(h) for h in kind[0]])
    return several(domino(scene, halves, count) for halves, count in kinds)


def several(dominoes: Iterable[Line]) -> Series:
    """With a pause before "and", or the last two dominoes would run into one."""
    *most, last = dominoes
    return all_of((*most[:-1], *(Line("doggone.pause", words=line) for line in most[-1:]), last))


def fitting(scene: DoggoneScene) -> list[str]:
    """The names that could be played now: a doghouse first, since it is the treat."""
    moves = sorted(legal_moves(scene.match.position), key=lambda move: move.end)
    return sorted(dict.fromkeys(move.domino[0] for move in moves), key=lambda n: n != DOGHOUSE)


def sounds(scene: DoggoneScene, *names: str) -> tuple[Cue | Sound, ...]:
    """With few sounds, a tap stands for them."""
    kind = "bones" if scene.match.position.style is Style.SUPER_WOOF else "dogs"
    return scene.sounds_of(kind, *names) or (Cue.HEARD,)


def offered(scene: DoggoneScene) -> list[str]:
    """On easy there are two, in the table's order, and the choice between them matters."""
    names = fitting(scene)
    if due_player(scene).level is not Level.EASY:
        return names[:MOST_OPTIONS]
    if DOGHOUSE in names or (wanted := most_wanted(scene)) is None:
        return names[:_OPTIONS_ON_EASY]
    least = min(names, key=lambda name: _need_for(scene, name))
    return [name for name in names if name in (wanted, least)]


def rival(scene: DoggoneScene) -> int:
    return (scene.match.position.turn + 1) % len(scene.match.position.hands)


def _need_for(scene: DoggoneScene, name: str) -> int:
    return sum(name in domino for domino in scene.match.position.hands[rival(scene)])


def most_wanted(scene: DoggoneScene) -> str | None:
    """Of those that fit, the one that the next player holds most. To play it is to cover it."""
    needs = {name: _need_for(scene, name) for name in fitting(scene)}
    if DOGHOUSE in needs or len(set(needs.values())) < _OPTIONS_ON_EASY:
        return None
    return max(needs, key=needs.__getitem__)
