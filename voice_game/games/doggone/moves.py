"""Making a move and telling the table, with all that follows from it."""

from dataclasses import replace

from voice_game.core.speech import Line, all_of
from voice_game.core.turn import Cue
from voice_game.games.doggone import computer, rules, wording
from voice_game.games.doggone.board import DOGHOUSE, DOGHOUSE_DOMINO, Place
from voice_game.games.doggone.notes import Table
from voice_game.games.doggone.rules import Move, Step, Style
from voice_game.games.doggone.wording import due_player, short

_NEARLY_OUT = 2  # A computer's count is told from here down.


def report_deal(table: Table) -> None:
    table.match.notes = replace(table.match.notes, dealt=True)
    table.change(table.match.position, "deal")
    _take_forced_steps(table)


def name_said_back(table: Table, dog: str) -> Line:
    return Line("said_back", words=short(table, dog))


def said_back(table: Table, move: Move) -> Line:
    if move.domino == DOGHOUSE_DOMINO:
        return name_said_back(table, DOGHOUSE)
    return Line("said_back", words=wording.domino(table, move.domino))


def play_for_computer(table: Table) -> None:
    seat, player = table.match.position.turn, due_player(table)
    move = computer.next_move(table.match.position, player.level)
    table.change(rules.play(table.match.position, move), "play", seat)
    played = wording.domino(table, move.domino)
    table.say(Line("doggone.computer_plays", player=player.name, domino=played))
    count = len(table.match.position.hands[seat])
    if move.domino == DOGHOUSE_DOMINO:
        _tell_doghouse(table, move, seat)
        table.say(Line(f"computer.{player.name}.pleased"))
    else:
        table.say(Cue.WOOF)
        if 0 < count <= _NEARLY_OUT and not table.match.position.must_draw:
            table.say(Line("doggone.computer_to_go", player=player.name, count=count))
    _take_forced_steps(table)


def play_for_child(table: Table, move: Move) -> None:
    seat, notes = table.match.position.turn, table.match.notes
    table.allow_undo()
    table.change(rules.play(table.match.position, move), "play", seat)
    if move.domino == DOGHOUSE_DOMINO:
        table.say(said_back(table, move))
        _tell_doghouse(table, move, seat)
    else:
        _tell_domino(table, move, seat)
    if table.match.practice:
        table.say(Line(f"doggone.practice_done.{table.match.position.style}"))
        table.end_practice()
    else:
        know = tuple(sorted({*notes.know_their_hands, seat}))
        table.match.notes = replace(notes, know_their_hands=know)
    _take_forced_steps(table)


def _tell_doghouse(table: Table, move: Move, seat: int) -> None:
    position, player = table.match.position, table.match.setup.players[seat]
    table.say(Cue.DOGHOUSE)
    if not (count := len(position.hands[seat])):
        return
    effect = "closes" if position.style is Style.CHALLENGE else "opens"
    dog = short(table, str(move.end.shows))
    table.say(Line(f"doggone.doghouse.{effect}", dog=dog, player=player.name, count=count))
    sequel = "again" if position.turn == seat else "stuck"
    table.say(Line(f"doggone.doghouse.{sequel}", player=player.name))


def _tell_domino(table: Table, move: Move, seat: int) -> None:
    """She hears back the name that she said, and then the domino's other half."""
    position, named_first = table.match.position, table.slots["dog"] == move.domino[0]
    table.say(name_said_back(table, move.domino[0]) if named_first else said_back(table, move))
    table.say(Cue.WOOF)
    if not (count := len(position.hands[seat])):
        return
    if move.end.place is Place.DOGHOUSE:
        table.say(Line("doggone.on_doghouse"))
    if named_first:
        opened = move.domino if move.end.place is Place.START else move.domino[1:]
        names = all_of(short(table, name) for name in opened)
        table.say(Line("doggone.now_open", dogs=names, count=len(opened)))
    if not position.must_draw:
        table.say(Line("doggone.to_go", count=count))


def _take_forced_steps(table: Table) -> None:
    while step := rules.forced_step(table.match.position):
        table.change(step.position, step.change, step.seat)
        _tell_step(table, step)


def _tell_step(table: Table, step: Step) -> None:
    if step.seat is None:
        table.match.notes = replace(table.match.notes, know_their_hands=())
        table.say(Line("doggone.scramble"), Cue.RUSTLE)
        return
    player = table.match.setup.players[step.seat]
    if step.change == "miss":
        table.say(Line("doggone.miss", player=player.name))
        if player.computer:
            table.say(Line(f"computer.{player.name}.sorry"))
        return
    if not player.computer:
        drawn = wording.domino(table, step.position.hands[step.seat][-1])
        table.say(Line("doggone.drew", domino=drawn))
    if not step.position.pile:
        table.say(Line("doggone.pile_gone"))
