"""Answers to what a player may ask at any moment of Doggone."""

from voice_game.core.game import Match
from voice_game.core.speech import Line, all_of
from voice_game.games.doggone import wishes, wording
from voice_game.games.doggone.board import Place
from voice_game.games.doggone.notes import DoggoneScene, Notes
from voice_game.games.doggone.rules import Position, Style, legal_moves
from voice_game.games.doggone.wording import due_player, short


def standing(match: Match[Position, Notes]) -> Line:
    held = zip(match.setup.players, match.position.hands, strict=True)
    counts = (Line("doggone.count_of", player=p.name, count=len(hand)) for p, hand in held)
    return Line("sentence", words=all_of(counts))


def _asker(scene: DoggoneScene) -> int:
    """The child who is due or, while a computer is, the next one."""
    players, turn = scene.match.setup.players, scene.match.position.turn
    seats = [(turn + step) % len(players) for step in range(len(players))]
    return next(seat for seat in seats if not players[seat].computer)


def hand_of(scene: DoggoneScene, seat: int, key: str = "doggone.their_hand") -> Line:
    name, dominoes = scene.match.setup.players[seat].name, scene.match.position.hands[seat]
    if not dominoes:
        return Line("sentence", words=Line("doggone.count_of", player=name, count=0))
    return Line(key, player=name, hand=wording.hand(scene, dominoes))


def hand(scene: DoggoneScene) -> None:
    names = [player.name for player in scene.match.setup.players]
    if "player" in scene.slots:
        scene.say(hand_of(scene, names.index(str(scene.slots["player"]))))
    else:
        scene.say(hand_of(scene, _asker(scene), "doggone.your_hand"))


def why(scene: DoggoneScene) -> None:
    scene.say(Line("doggone.reply.why"))
    open_ends(scene)


def bark(scene: DoggoneScene) -> None:
    for name in scene.match.position.halves:
        scene.say(Line("sentence", words=short(scene, name)), *wording.sounds(scene, name))


def asks_for_bark(scene: DoggoneScene) -> bool:
    """Of no dog in particular."""
    return scene.can.sounds and not scene.slots


def open_ends(scene: DoggoneScene) -> None:
    ends = scene.match.position.ends
    dogs = dict.fromkeys(str(end.shows) for end in ends if end.place in (Place.EDGE, Place.LINE))
    if dogs:
        names = all_of(short(scene, dog) for dog in dogs)
        scene.say(Line("doggone.open", dogs=names, count=len(dogs)))
    for place in sorted({end.place for end in ends} & {Place.DOGHOUSE, Place.START}):
        scene.say(Line(f"doggone.open_{place.name.lower()}"))


def read_table(scene: DoggoneScene) -> None:
    position = scene.match.position
    if position.style is Style.SUPER_WOOF:
        scene.say(Line("doggone.length", count=len(position.board[0].dominoes)))
        open_ends(scene)
        return
    ends = {end.index: end for end in position.ends}
    for index in range(len(position.board)):
        end = ends.get(index)
        key = f"doggone.row.{end.place.name.lower() if end else 'closed'}"
        scene.say(Line(key, number=index + 1, dog=short(scene, str(end.shows)) if end else ""))


def playable(scene: DoggoneScene) -> None:
    moves = wishes.distinct(legal_moves(scene.match.position))
    if due_player(scene).computer or not moves:
        whose_turn(scene)
        return
    # A domino that fits both ways round is named once.
    once = {frozenset(move.domino): move for move in reversed(moves)}
    dominoes = (wording.domino(scene, move.domino) for move in reversed(once.values()))
    scene.say(Line("doggone.playable", dominoes=wording.several(dominoes), count=len(once)))


def other_dogs(scene: DoggoneScene) -> None:
    others = [short(scene, d) for d in wording.fitting(scene) if d not in wording.offered(scene)]
    scene.say(Line("doggone.others", dogs=all_of(others or [""]), count=len(others)))


def whose_turn(scene: DoggoneScene) -> None:
    scene.say(Line("whose_turn", player=due_player(scene).name))


def how_many(scene: DoggoneScene) -> None:
    scene.say(standing(scene.match))
    if scene.match.position.style is Style.CHALLENGE:
        scene.say(Line("doggone.pile", count=len(scene.match.position.pile)))
