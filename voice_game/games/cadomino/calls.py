"""A call, from "Found it!" through "Who found it?" to the verdict."""

from dataclasses import replace

from voice_game.core.players import mood
from voice_game.core.speech import Line
from voice_game.core.statechart import Option, Question, yes_or_no
from voice_game.core.turn import Cue, Pause
from voice_game.games.cadomino import cards, climbing, computer, rules
from voice_game.games.cadomino.notes import CadominoScene

_AMPLE_TIME = 18  # Seconds. A child who has not called by then is lost, and not just slower.


def _named_seat(scene: CadominoScene) -> int | None:
    players, name = enumerate(scene.match.setup.players), scene.slots.get("player")
    return next((seat for seat, p in players if p.name == name and not p.computer), None)


def names_animal(scene: CadominoScene) -> bool:
    return "animal" in scene.slots


def names_human(scene: CadominoScene) -> bool:
    return _named_seat(scene) in cards.dealt_in(scene)


def names_computer(scene: CadominoScene) -> bool:
    players = scene.match.setup.players
    return any(player.computer and player.name == scene.slots.get("player") for player in players)


def names_latecomer(scene: CadominoScene) -> bool:
    return _named_seat(scene) in scene.match.notes.latecomers


def is_out_of_turn(scene: CadominoScene) -> bool:
    seat = scene.match.position.current.seat
    return seat is not None and _named_seat(scene) not in (None, seat)


def corrects_call(scene: CadominoScene) -> bool:
    """As in "Found it, deer, no, crab". In a race among children it would be a rival's shout."""
    has_rivals = cards.is_race(scene) and len(cards.children(scene)) > 1
    is_new = scene.slots.get("animal") not in (None, scene.match.notes.animal)
    return is_new and not (has_rivals or is_out_of_turn(scene))


def is_later_call(scene: CadominoScene) -> bool:
    """Somebody has called already, and this is for another animal or from another child."""
    notes = scene.match.notes
    other_animal = notes.animal is not None and scene.slots.get("animal") not in (
        None,
        notes.animal,
    )
    return other_animal or (
        notes.caller is not None and _named_seat(scene) not in (None, notes.caller)
    )


def stand_by_first_call(scene: CadominoScene) -> None:
    notes = scene.match.notes
    first = notes.animal or scene.match.setup.players[notes.caller or 0].name
    scene.say(Line("cadomino.was_first", first=first))
    scene.ask_briefly()


def is_novice(scene: CadominoScene) -> bool:
    return scene.match.notes.novice


def is_novices_call(scene: CadominoScene) -> bool:
    """Practice took bare names. One that was not read with the colour is still thinking aloud."""
    return is_novice(scene) and scene.slots["animal"] in scene.match.position.coloured


def coach_call(scene: CadominoScene) -> None:
    note_call(scene)
    scene.say(Line("cadomino.coach"))


def note_caller(scene: CadominoScene) -> None:
    if (seat := _named_seat(scene)) is not None:
        scene.match.notes = replace(scene.match.notes, caller=seat)
    scene.ask_briefly()


def note_call(scene: CadominoScene) -> None:
    """Every call is said back, right or wrong, or the check itself would give the answer away."""
    note_caller(scene)
    animal = str(scene.slots["animal"])
    notes = scene.match.notes
    novice = notes.novice and scene.intent != "found"
    scene.match.notes = replace(notes, animal=animal, excused=scene.excused, novice=novice)
    scene.say(cards.said_back(animal))


def forget_call(scene: CadominoScene) -> None:
    scene.match.notes = replace(scene.match.notes, animal=None, caller=None, not_callers=())


def recall(scene: CadominoScene) -> None:
    scene.say(cards.said_back(str(scene.match.notes.animal)))


def take_call_back(scene: CadominoScene) -> None:
    forget_call(scene)
    scene.say(Line("cadomino.taken_back"))
    scene.ask_briefly()


def _possible_callers(scene: CadominoScene) -> list[int]:
    notes, seat = scene.match.notes, scene.match.position.current.seat
    if (known := notes.caller if notes.caller is not None else seat) is not None:
        return [known]
    players = cards.dealt_in(scene)
    seats = [s for s, p in players.items() if not p.computer and s not in notes.not_callers]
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
        listed=(),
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


def rustle(scene: CadominoScene) -> None:
    """The animal that she called answers and unwraps its present, whether or not it is right."""
    scene.say(*scene.sounds_of("animals", str(scene.match.notes.animal)))
    scene.say(Cue.RUSTLE, Pause(scene.timing.take_back))


def judge_child(scene: CadominoScene) -> None:
    seat, animal = _possible_callers(scene)[0], str(scene.match.notes.animal)
    name = scene.match.setup.players[seat].name
    scene.allow_undo(Line("cadomino.deed.call", player=name, animal=animal))
    right, excused = rules.is_right(scene.match.position, animal), scene.match.notes.excused
    if right or not excused:
        climbing.note_result(scene, seat, right=right)
    _judge(scene, seat, animal, excused=excused)


def judge_computer(scene: CadominoScene) -> None:
    position, setup = scene.match.position, scene.match.setup
    guess = computer.next_guess(position, cards.dealt_in(scene))
    player = setup.players[guess.seat]
    if cards.is_race(scene) and guess.seconds > _AMPLE_TIME:
        climbing.note_giving_up(scene)
    call = Line("cadomino.computer_calls", player=player.name, animal=guess.animal)
    scene.say(call.by(player.controller), *scene.sounds_of("animals", guess.animal), Cue.RUSTLE)
    _judge(scene, guess.seat, guess.animal)
    if not rules.outcome(scene.match.position):  # It does not gloat.
        scene.say(mood(player, pleased=rules.is_right(position, guess.animal)))


def _judge(scene: CadominoScene, seat: int, animal: str, *, excused: bool = False) -> None:
    before = scene.match.position
    after = rules.call(before, seat, animal, excused=excused)
    name, count = scene.match.setup.players[seat].name, len(after.won[seat])
    present = before.layout.animals[animal].present
    unwrapped = scene.sounds_of("presents", present)
    if rules.is_right(before, animal):
        deed = Line("cadomino.deed.right", player=name, animal=animal, present=present)
        scene.change(after, "right", seat, deed)
        scene.say(Cue.RIGHT, Line("cadomino.right", present=present), *unwrapped)
        scene.say(Line("cadomino.has", player=name, count=count))
        return
    a, b, c, answer = before.current.chain
    deed = Line("cadomino.deed.wrong", player=name, animal=animal, a=a, b=b, c=c, answer=answer)
    scene.change(after, "wrong", seat, deed)
    scene.say(Cue.WRONG, Line("cadomino.wrong", animal=animal, present=present), *unwrapped)
    if before.current.seat is None or not scene.match.setup.players[seat].computer:
        wanted = before.current.card.present
        scene.say(Line("cadomino.walk", a=a, b=b, c=c, answer=answer, present=wanted))
    if count < len(before.won[seat]):
        scene.say(Line("cadomino.gives_back", player=name, count=count))
