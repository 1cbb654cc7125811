"""A call, from "Found it!" through "Who found it?" to the verdict."""

from dataclasses import replace

from voice_game.core.players import mood
from voice_game.core.speech import Line
from voice_game.core.statechart import Option, Question, yes_or_no
from voice_game.core.turn import Cue, Pause
from voice_game.games.cadomino import answers, cards, computer, rules
from voice_game.games.cadomino.layout import CHAIN_LENGTH
from voice_game.games.cadomino.notes import CadominoScene


def _named_seat(scene: CadominoScene) -> int | None:
    players = enumerate(scene.match.setup.players)
    name = scene.slots.get("player")
    return next((seat for seat, p in players if p.name == name and not p.computer), None)


def names_animal(scene: CadominoScene) -> bool:
    return "animal" in scene.slots


def names_human(scene: CadominoScene) -> bool:
    return _named_seat(scene) is not None


def is_out_of_turn(scene: CadominoScene) -> bool:
    seat = scene.match.position.current.seat
    return seat is not None and _named_seat(scene) not in (None, seat)


def corrects_call(scene: CadominoScene) -> bool:
    """As in "Found it, deer, no, crab". In a race among children it would be a rival's shout."""
    has_rivals = cards.is_race(scene) and len(scene.match.setup.humans) > 1
    is_new = scene.slots.get("animal") not in (None, scene.match.notes.animal)
    return is_new and not (has_rivals or is_out_of_turn(scene))


def note_caller(scene: CadominoScene) -> None:
    if (seat := _named_seat(scene)) is not None:
        scene.match.notes = replace(scene.match.notes, caller=seat)
    scene.ask_briefly()


def note_call(scene: CadominoScene) -> None:
    """Every call is said back, right or wrong, or the check itself would give the answer away."""
    note_caller(scene)
    animal = str(scene.slots["animal"])
    scene.match.notes = replace(scene.match.notes, animal=animal)
    scene.say(cards.said_back(animal))


def forget_call(scene: CadominoScene) -> None:
    scene.match.notes = replace(scene.match.notes, animal=None, caller=None, not_callers=())


def take_call_back(scene: CadominoScene) -> None:
    scene.say(Line("cadomino.taken_back"))
    scene.ask_briefly()


def _possible_callers(scene: CadominoScene) -> list[int]:
    notes, seat = scene.match.notes, scene.match.position.current.seat
    if (known := notes.caller if notes.caller is not None else seat) is not None:
        return [known]
    players = scene.match.setup.players
    seats = [s for s, p in enumerate(players) if not p.computer and s not in notes.not_callers]
    return sorted(seats, key=lambda s: scene.can_hear(players[s]))


def caller_is_known(scene: CadominoScene) -> bool:
    return len(_possible_callers(scene)) == 1


def must_guess_caller(scene: CadominoScene) -> bool:
    """A name that the recogniser lacks would be heard as somebody else's."""
    return not scene.can_hear(scene.match.setup.players[_possible_callers(scene)[0]])


def ask_who(scene: CadominoScene) -> Question:
    names = [scene.match.setup.players[seat].name for seat in _possible_callers(scene)]
    return Question(
        prompt=(Line("cadomino.ask.who"), Cue.SPEAK_NOW),
        choices=tuple(names),
        options=tuple(Option(name, "name", {"player": name}) for name in names),
        hint=Line("cadomino.hint.who", player=names[0]),
    )


def ask_was_it(scene: CadominoScene) -> Question:
    player = scene.match.setup.players[_possible_callers(scene)[0]]
    return yes_or_no(Line("cadomino.ask.was_it", player=player.name))


def accept_guessed_caller(scene: CadominoScene) -> None:
    scene.match.notes = replace(scene.match.notes, caller=_possible_callers(scene)[0])


def rule_out_guessed_caller(scene: CadominoScene) -> None:
    notes = scene.match.notes
    ruled_out = (*notes.not_callers, _possible_callers(scene)[0])
    scene.match.notes = replace(notes, not_callers=ruled_out)


def greet_caller(scene: CadominoScene) -> None:
    note_caller(scene)
    scene.say(Line("said_back", words=str(scene.slots["player"])))


def _is_next_in_chain(scene: CadominoScene) -> bool:
    chain = scene.match.position.current.chain
    return scene.slots.get("animal") == chain[scene.match.notes.step + 1]


def _on_last_step(scene: CadominoScene) -> bool:
    return scene.match.notes.step == CHAIN_LENGTH - 1


def is_final_call(scene: CadominoScene) -> bool:
    """An answer to the last step, or "found it" with an animal from further on."""
    if scene.match.practice or not names_animal(scene):
        return False
    animal = scene.slots["animal"]
    jumps_ahead = scene.intent == "found" and animal not in cards.step_animals(scene)
    return jumps_ahead or (_on_last_step(scene) and animal in cards.step_answers(scene))


def ends_practice(scene: CadominoScene) -> bool:
    return scene.match.practice and scene.slots.get("animal") == _answer(scene)


def _answer(scene: CadominoScene) -> str:
    return scene.match.position.current.chain[-1]


def take_step(scene: CadominoScene) -> None:
    notes = scene.match.notes
    scene.ask_in_full()
    if not names_animal(scene):
        scene.ask_briefly()
    elif _is_next_in_chain(scene):
        scene.match.notes = replace(notes, step=notes.step + 1, clues=0)
        scene.say(cards.said_back(str(scene.slots["animal"])), Line("cadomino.step_right"))
    elif scene.match.practice:
        answers.clue(scene)
        scene.ask_briefly()
    else:
        cards.read_step_again(scene)


def finish_practice(scene: CadominoScene) -> None:
    present = scene.match.position.current.card.present
    scene.say(cards.said_back(_answer(scene)), Cue.RUSTLE, Cue.RIGHT)
    scene.say(Line("cadomino.practice_done", present=present))
    scene.match.position = rules.discard_open_card(scene.match.position)
    scene.end_practice()


def rustle(scene: CadominoScene) -> None:
    scene.say(Cue.RUSTLE, Pause(scene.timing.take_back))


def judge_child(scene: CadominoScene) -> None:
    scene.allow_undo()
    _judge(scene, _possible_callers(scene)[0], str(scene.match.notes.animal))


def judge_computer(scene: CadominoScene) -> None:
    position, setup = scene.match.position, scene.match.setup
    guess = computer.next_guess(position, setup)
    player = setup.players[guess.seat]
    scene.say(Line("cadomino.computer_calls", player=player.name, animal=guess.animal), Cue.RUSTLE)
    _judge(scene, guess.seat, guess.animal)
    scene.say(mood(player, pleased=rules.is_right(position, guess.animal)))


def _judge(scene: CadominoScene, seat: int, animal: str) -> None:
    before = scene.match.position
    after = rules.call(before, seat, animal)
    name, count = scene.match.setup.players[seat].name, len(after.won[seat])
    present = before.layout.animals[animal].present
    if rules.is_right(before, animal):
        scene.change(after, "right", seat)
        scene.say(Cue.RIGHT, Line("cadomino.right", present=present))
        scene.say(Line("cadomino.has", player=name, count=count))
        return
    scene.change(after, "wrong", seat)
    a, b, c, answer = before.current.chain
    scene.say(Cue.WRONG, Line("cadomino.wrong", animal=animal, present=present))
    wanted = before.current.card.present
    scene.say(Line("cadomino.walk", a=a, b=b, c=c, answer=answer, present=wanted))
    if before.won[seat]:
        scene.say(Line("cadomino.gives_back", player=name, count=count))
