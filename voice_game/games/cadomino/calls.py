"""A call, from "Found it!" through "Who found it?" to the verdict."""

from dataclasses import replace

from voice_game.core.flow import Option, Question, yes_or_no
from voice_game.core.speech import Line
from voice_game.core.turn import Cue, Pause
from voice_game.games.cadomino import answers, cards, computer, rules
from voice_game.games.cadomino.layout import CHAIN_LENGTH
from voice_game.games.cadomino.notes import Table


def _named_seat(table: Table) -> int | None:
    players = enumerate(table.match.setup.players)
    name = table.slots.get("player")
    return next((seat for seat, p in players if p.name == name and not p.computer), None)


def names_animal(table: Table) -> bool:
    return "animal" in table.slots


def names_human(table: Table) -> bool:
    return _named_seat(table) is not None


def is_out_of_turn(table: Table) -> bool:
    seat = table.match.position.current.seat
    return seat is not None and _named_seat(table) not in (None, seat)


def corrects_call(table: Table) -> bool:
    """As in "Found it, deer, no, crab". In a race among children it would be a rival's shout."""
    has_rivals = cards.is_race(table) and len(table.match.setup.humans) > 1
    is_new = table.slots.get("animal") not in (None, table.match.notes.animal)
    return is_new and not (has_rivals or is_out_of_turn(table))


def note_caller(table: Table) -> None:
    if (seat := _named_seat(table)) is not None:
        table.match.notes = replace(table.match.notes, caller=seat)
    table.ask_briefly()


def note_call(table: Table) -> None:
    """Every call is said back, right or wrong, or the check itself would give the answer away."""
    note_caller(table)
    animal = str(table.slots["animal"])
    table.match.notes = replace(table.match.notes, animal=animal)
    table.say(cards.said_back(animal))


def forget_call(table: Table) -> None:
    table.match.notes = replace(table.match.notes, animal=None, caller=None, not_callers=())


def take_call_back(table: Table) -> None:
    table.say(Line("cadomino.taken_back"))
    table.ask_briefly()


def _possible_callers(table: Table) -> list[int]:
    notes, seat = table.match.notes, table.match.position.current.seat
    if (known := notes.caller if notes.caller is not None else seat) is not None:
        return [known]
    players = table.match.setup.players
    seats = [s for s, p in enumerate(players) if not p.computer and s not in notes.not_callers]
    return sorted(seats, key=lambda s: table.can_hear(players[s]))


def caller_is_known(table: Table) -> bool:
    return len(_possible_callers(table)) == 1


def must_guess_caller(table: Table) -> bool:
    """A name that the recogniser lacks would be heard as somebody else's."""
    return not table.can_hear(table.match.setup.players[_possible_callers(table)[0]])


def ask_who(table: Table) -> Question:
    names = [table.match.setup.players[seat].name for seat in _possible_callers(table)]
    return Question(
        prompt=(Line("cadomino.ask.who"), Cue.SPEAK_NOW),
        choices=tuple(names),
        options=tuple(Option(name, "name", {"player": name}) for name in names),
        hint=Line("cadomino.hint.who", player=names[0]),
    )


def ask_was_it(table: Table) -> Question:
    player = table.match.setup.players[_possible_callers(table)[0]]
    return yes_or_no(Line("cadomino.ask.was_it", player=player.name))


def accept_guessed_caller(table: Table) -> None:
    table.match.notes = replace(table.match.notes, caller=_possible_callers(table)[0])


def rule_out_guessed_caller(table: Table) -> None:
    notes = table.match.notes
    ruled_out = (*notes.not_callers, _possible_callers(table)[0])
    table.match.notes = replace(notes, not_callers=ruled_out)


def greet_caller(table: Table) -> None:
    note_caller(table)
    table.say(Line("said_back", words=str(table.slots["player"])))


def _is_next_in_chain(table: Table) -> bool:
    chain = table.match.position.current.chain
    return table.slots.get("animal") == chain[table.match.notes.step + 1]


def _on_last_step(table: Table) -> bool:
    return table.match.notes.step == CHAIN_LENGTH - 1


def is_final_call(table: Table) -> bool:
    """An answer to the last step, or "found it" with an animal from further on."""
    if table.match.practice or not names_animal(table):
        return False
    animal = table.slots["animal"]
    jumps_ahead = table.intent == "found" and animal not in cards.step_animals(table)
    return jumps_ahead or (_on_last_step(table) and animal in cards.step_answers(table))


def ends_practice(table: Table) -> bool:
    return table.match.practice and table.slots.get("animal") == _answer(table)


def _answer(table: Table) -> str:
    return table.match.position.current.chain[-1]


def take_step(table: Table) -> None:
    notes = table.match.notes
    table.ask_in_full()
    if not names_animal(table):
        table.ask_briefly()
    elif _is_next_in_chain(table):
        table.match.notes = replace(notes, step=notes.step + 1, clues=0)
        table.say(cards.said_back(str(table.slots["animal"])), Line("cadomino.step_right"))
    elif table.match.practice:
        answers.clue(table)
        table.ask_briefly()
    else:
        cards.read_step_again(table)


def finish_practice(table: Table) -> None:
    present = table.match.position.current.card.present
    table.say(cards.said_back(_answer(table)), Cue.RUSTLE, Cue.RIGHT)
    table.say(Line("cadomino.practice_done", present=present))
    table.match.position = rules.discard_open_card(table.match.position)
    table.end_practice()


def rustle(table: Table) -> None:
    table.say(Cue.RUSTLE, Pause(table.timing.take_back))


def judge_child(table: Table) -> None:
    table.allow_undo()
    _judge(table, _possible_callers(table)[0], str(table.match.notes.animal))


def judge_computer(table: Table) -> None:
    position, setup = table.match.position, table.match.setup
    guess = computer.next_guess(position, setup)
    player = setup.players[guess.seat]
    table.say(Line("cadomino.computer_calls", player=player.name, animal=guess.animal), Cue.RUSTLE)
    _judge(table, guess.seat, guess.animal)
    mood = "pleased" if rules.is_right(position, guess.animal) else "sorry"
    table.say(Line(f"computer.{player.name}.{mood}"))


def _judge(table: Table, seat: int, animal: str) -> None:
    before = table.match.position
    after = rules.call(before, seat, animal)
    name, count = table.match.setup.players[seat].name, len(after.won[seat])
    present = before.layout.animals[animal].present
    if rules.is_right(before, animal):
        table.change(after, "right", seat)
        table.say(Cue.RIGHT, Line("cadomino.right", present=present))
        table.say(Line("cadomino.has", player=name, count=count))
        return
    table.change(after, "wrong", seat)
    a, b, c, answer = before.current.chain
    table.say(Cue.WRONG, Line("cadomino.wrong", animal=animal, present=present))
    wanted = before.current.card.present
    table.say(Line("cadomino.walk", a=a, b=b, c=c, answer=answer, present=wanted))
    if before.won[seat]:
        table.say(Line("cadomino.gives_back", player=name, count=count))
