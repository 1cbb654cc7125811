"""Making a move and telling the table, with all that follows from it."""

from dataclasses import replace

from voice_game.core.speech import Line, all_of
from voice_game.core.turn import Cue
from voice_game.games.doggone import computer, rules, wording
from voice_game.games.doggone.board import DOGHOUSE_DOMINO, Place
from voice_game.games.doggone.notes import Table
from voice_game.games.doggone.rules import Move, Step, Style
from voice_game.games.doggone.wording import due_player, short


def report_deal(table: Table) -> None:
    table.match.notes = replace(table.match.notes, dealt=True)
    table.change(table.match.position, "deal")
    _take_forced_steps(table)


def said_back(table: Table, dog: str) -> Line:
    return Line("said_back", words=short(table, dog))


def play_for_computer(table: Table) -> None:
    make(table, computer.next_move(table.match.position, due_player(table).level))


def make(table: Table, move: Move) -> None:
    seat, player, notes = table.match.position.turn, due_player(table), table.match.notes
    know = tuple(sorted({*notes.know_their_hands, seat}))
    table.match.notes = replace(notes, know_their_hands=know)
    table.change(rules.play(table.match.position, move), "play", seat)
    if player.computer:
        dog = short(table, move.domino[0])
        table.say(Line("doggone.computer_plays", player=player.name, dog=dog))
    else:
        table.say(said_back(table, move.domino[0]))
    if move.domino == DOGHOUSE_DOMINO:
        _tell_doghouse(table, move, seat)
    else:
        _tell_domino(table, move, seat)
    if table.match.practice and not player.computer:
        table.say(Line(f"doggone.practice_done.{table.match.position.style}"))
        table.end_practice()
    _take_forced_steps(table)


def _tell_doghouse(table: Table, move: Move, seat: int) -> None:
    position, player = table.match.position, table.match.setup.players[seat]
    table.say(Cue.DOGHOUSE)
    if not position.hands[seat]:
        return
    effect = "closes" if position.style is Style.CHALLENGE else "opens"
    table.say(Line(f"doggone.doghouse.{effect}", dog=short(table, str(move.end.shows))))
    sequel = "again" if position.turn == seat else "stuck"
    table.say(Line(f"doggone.doghouse.{sequel}", player=player.name))
    if player.computer:
        table.say(Line(f"computer.{player.name}.pleased"))


def _tell_domino(table: Table, move: Move, seat: int) -> None:
    position, player = table.match.position, table.match.setup.players[seat]
    table.say(Cue.WOOF)
    if not (count := len(position.hands[seat])):
        return
    opened = move.domino if move.end.place is Place.START else move.domino[1:]
    names = all_of(short(table, name) for name in opened)
    table.say(Line("doggone.now_open", dogs=names, count=len(opened)))
    if not position.must_draw:
        table.say(Line("doggone.to_go", count=count))
        if player.computer and count == 1:
            table.say(Line(f"computer.{player.name}.pleased"))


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
        return
    if not player.computer:
        drawn = wording.domino(table, step.position.hands[step.seat][-1])
        table.say(Line("doggone.drew", domino=drawn))
    if not step.position.pile:
        table.say(Line("doggone.pile_gone"))
