"""Answers to what a player may ask at any moment of Doggone."""

from voice_game.core.match import Match
from voice_game.core.speech import Line, all_of
from voice_game.games.doggone import wishes, wording
from voice_game.games.doggone.board import Place
from voice_game.games.doggone.notes import Notes, Table
from voice_game.games.doggone.rules import Position, Style, legal_moves
from voice_game.games.doggone.wording import due_player, short


def standing(match: Match[Position, Notes]) -> Line:
    held = zip(match.setup.players, match.position.hands, strict=True)
    counts = (Line("doggone.count_of", player=p.name, count=len(hand)) for p, hand in held)
    return Line("sentence", words=all_of(counts))


def _asker(table: Table) -> int:
    """The child who is due or, while a computer is, the next one."""
    players, turn = table.match.setup.players, table.match.position.turn
    seats = [(turn + step) % len(players) for step in range(len(players))]
    return next(seat for seat in seats if not players[seat].computer)


def hand(table: Table) -> None:
    names = [player.name for player in table.match.setup.players]
    name = str(table.slots.get("player", names[_asker(table)]))
    dominoes = table.match.position.hands[names.index(name)]
    if not dominoes:
        table.say(Line("sentence", words=Line("doggone.count_of", player=name, count=0)))
        return
    key = "doggone.their_hand" if "player" in table.slots else "doggone.your_hand"
    table.say(Line(key, player=name, hand=wording.hand(table, dominoes)))


def open_ends(table: Table) -> None:
    ends = table.match.position.ends
    dogs = dict.fromkeys(str(end.shows) for end in ends if end.place in (Place.EDGE, Place.LINE))
    if dogs:
        names = all_of(short(table, dog) for dog in dogs)
        table.say(Line("doggone.open", dogs=names, count=len(dogs)))
    for place in sorted({end.place for end in ends} & {Place.DOGHOUSE, Place.START}):
        table.say(Line(f"doggone.open_{place.name.lower()}"))


def read_table(table: Table) -> None:
    position = table.match.position
    if position.style is Style.SUPER_WOOF:
        table.say(Line("doggone.length", count=len(position.board[0].dominoes)))
        open_ends(table)
        return
    ends = {end.index: end for end in position.ends}
    for index in range(len(position.board)):
        end = ends.get(index)
        key = f"doggone.row.{end.place.name.lower() if end else 'closed'}"
        table.say(Line(key, number=index + 1, dog=short(table, str(end.shows)) if end else ""))


def playable(table: Table) -> None:
    moves = wishes.distinct(legal_moves(table.match.position))
    if due_player(table).computer or not moves:
        whose_turn(table)
        return
    # A domino that fits both ways round is named once.
    once = {frozenset(move.domino): move for move in reversed(moves)}
    dominoes = (wording.domino(table, move.domino) for move in reversed(once.values()))
    table.say(Line("doggone.playable", dominoes=wording.several(dominoes), count=len(once)))


def whose_turn(table: Table) -> None:
    table.say(Line("whose_turn", player=due_player(table).name))


def how_many(table: Table) -> None:
    table.say(standing(table.match))
    if table.match.position.style is Style.CHALLENGE:
        table.say(Line("doggone.pile", count=len(table.match.position.pile)))
