"""Turning up a card and reading it: as a race, in turns, or step by step."""

from dataclasses import replace

from voice_game.core.ladder import TOP_RUNG
from voice_game.core.players import Level, Player
from voice_game.core.speech import Line, Speech, Value
from voice_game.core.statechart import Option, Question
from voice_game.core.turn import Cue, Pause
from voice_game.games.cadomino import climbing, computer, rules
from voice_game.games.cadomino.layout import CHAIN_LENGTH, Domino
from voice_game.games.cadomino.notes import CadominoScene, Notes

RACE, TURNS = "race", "turns"
BREATH = Pause(0.4)
_TIME_TO_THINK = Pause(1.8)
_FIRST_WHOLE_CARDS = 3  # A rung.
_CARDS_WITH_COACHING = 2


def dealt_in(scene: CadominoScene) -> dict[int, Player]:
    """The players of the open card by seat, or everybody between cards."""
    match = scene.match
    late = match.notes.latecomers if match.position.card_is_open else ()
    return {seat: player for seat, player in enumerate(match.setup.players) if seat not in late}


def children(scene: CadominoScene) -> list[Player]:
    return [player for player in dealt_in(scene).values() if not player.computer]


def _has_computers(scene: CadominoScene) -> bool:
    return any(player.computer for player in dealt_in(scene).values())


def can_race(scene: CadominoScene) -> bool:
    """Without a timer, a computer would never call."""
    return scene.can.timers or not _has_computers(scene)


def is_racing_game(scene: CadominoScene) -> bool:
    """Once any practice is over."""
    options, humans = scene.match.setup.options, children(scene)
    if TURNS in options or not can_race(scene):
        return False
    levels = {player.level for player in humans}
    fair = len(levels) == 1 and Level.EASY not in levels
    return RACE in options or (fair and not any(player.picks_by_sound for player in humans))


def learner(scene: CadominoScene) -> int | None:
    """Each child who is new to the game has a practice card before play goes on."""
    return next(filter(scene.match.is_learning, dealt_in(scene)), None)


def is_practice(scene: CadominoScene) -> bool:
    return learner(scene) is not None


def _seat_due(scene: CadominoScene) -> int | None:
    if is_practice(scene):
        return learner(scene)
    return None if is_racing_game(scene) else scene.match.position.turn


def due_player(scene: CadominoScene) -> Player:
    seat = _seat_due(scene)
    return scene.match.setup.players[scene.match.position.turn if seat is None else seat]


def _rung_due(scene: CadominoScene) -> int:
    if is_practice(scene):
        return 1
    if is_racing_game(scene) or due_player(scene).computer:
        return min(player.rung for player in children(scene))
    return due_player(scene).rung


def is_race(scene: CadominoScene) -> bool:
    return scene.match.position.current.seat is None


def is_alone(scene: CadominoScene) -> bool:
    return len(dealt_in(scene)) == 1


def is_step_by_step(scene: CadominoScene) -> bool:
    return not is_race(scene) and Level.of_rung(scene.match.position.current.rung) is Level.EASY


def needs_card(scene: CadominoScene) -> bool:
    """No card is open, or it was read for another rung or way of playing."""
    position = scene.match.position
    if not (position.card_is_open and children(scene)):
        return True
    was_read_for = position.current.rung, position.current.seat, scene.match.notes.practice
    return was_read_for != (_rung_due(scene), _seat_due(scene), is_practice(scene))


def turn_up(scene: CadominoScene) -> None:
    scene.match.notes, before = Notes(novice=scene.match.notes.novice), scene.match.position.round
    position = rules.turn_up(scene.match.position, _rung_due(scene), _seat_due(scene))
    scene.match.notes = replace(scene.match.notes, practice=is_practice(scene))
    scene.change(position, "card")
    if climbing.has_news(scene):
        climbing.tell_news(scene)
        _tell_way_of_playing(scene, before)
    player = due_player(scene)
    if is_practice(scene):
        scene.say(Line("cadomino.practice", player=player.name))
        if player.level is not Level.EASY:  # The youngest have enough to hold in mind.
            scene.say(Line("cadomino.may_skip"))
    elif is_race(scene):
        is_first = position.turned_up == 1
        scene.say(BREATH, Line("cadomino.first_card" if is_first else "cadomino.new"))
    else:
        scene.say(player.sound or BREATH)
        if not (player.computer or is_step_by_step(scene)):
            scene.say(Line("cadomino.your_card", player=player.name))


def _tell_way_of_playing(scene: CadominoScene, before: rules.Round | None) -> None:
    """A step on the ladder may begin a race, or end one."""
    was_race = before.seat is None if before else _rung_due(scene) > _FIRST_WHOLE_CARDS
    if is_race(scene) == was_race:
        return
    scene.match.notes = replace(scene.match.notes, novice=is_race(scene))
    if not is_alone(scene):
        scene.say(Line(f"cadomino.now.{RACE if is_race(scene) else TURNS}"))


def card_line(scene: CadominoScene) -> Line:
    card = scene.match.position.current.card
    return Line("cadomino.card", animal=card.animal, colour=card.colour, present=card.present)


def with_colour(scene: CadominoScene, name: str) -> Value:
    """Only the card's colour is ever spoken."""
    position = scene.match.position
    colour = position.layout.animals[name].colour
    spoken = colour == position.current.card.colour
    return Line("cadomino.coloured", colour=colour, animal=name) if spoken else name


def _steps(scene: CadominoScene) -> list[tuple[Domino, ...]]:
    reading = scene.match.position.current.reading
    size = len(reading) // CHAIN_LENGTH
    return [reading[start : start + size] for start in range(0, len(reading), size)]


def _read(scene: CadominoScene, dominoes: tuple[Domino, ...]) -> Speech:
    return tuple(
        Line("cadomino.domino", a=with_colour(scene, a), b=with_colour(scene, b))
        for a, b in dominoes
    )


def reading(scene: CadominoScene) -> Speech:
    """Her first whole cards leave time to think, and spare her holding the colour in mind."""
    current, (first, second, last) = scene.match.position.current, _steps(scene)
    is_gentle = current.rung == _FIRST_WHOLE_CARDS
    pause = _TIME_TO_THINK if is_gentle else BREATH
    reminder = [Line("cadomino.stop_on", colour=current.card.colour)] * is_gentle
    early = (*_read(scene, first), pause, *_read(scene, second), pause)
    return (*early, *reminder, *_read(scene, last), BREATH)


def said_back(animal: str) -> Line:
    return Line("cadomino.said_back", animal=animal)


def _calls(animals: list[str]) -> tuple[Line, ...]:
    return tuple(Line("cadomino.call", animal=animal) for animal in animals)


def _ask_for_call(scene: CadominoScene, prompt: Line, hint: str) -> Question:
    position = scene.match.position
    whole_card = (card_line(scene), BREATH, *reading(scene))
    return Question(
        detail=whole_card,
        reminder=whole_card,
        costly=True,
        prompt=(prompt, Cue.SPEAK_NOW),
        choices=_calls(sorted(position.layout.animals)),
        options=tuple(Option(name, "found", {"animal": name}) for name in position.coloured),
        hint=Line(hint),
        player=None if is_race(scene) else due_player(scene),
        wait=next_wait(scene),
    )


def ask_race(scene: CadominoScene) -> Question:
    key = "race" if needs_reminding(scene) else "alone" if is_alone(scene) else "race_coached"
    question = _ask_for_call(scene, Line(f"cadomino.ask.{key}"), "cadomino.hint.race")
    return replace(question, direct=scene.match.notes.novice)


def needs_reminding(scene: CadominoScene) -> bool:
    """The question no longer says how to call."""
    is_new = scene.match.notes.novice or scene.match.position.turned_up <= _CARDS_WITH_COACHING
    return not (is_alone(scene) or is_new)


def remind(scene: CadominoScene) -> None:
    """She may be waiting because the bare name that she called out was ignored."""
    scene.say(Line("cadomino.nudge"))
    scene.ask_briefly()


def ask_turn(scene: CadominoScene) -> Question:
    return _ask_for_call(scene, Line("cadomino.ask.turn"), "cadomino.hint.turn")


def ask_animal(scene: CadominoScene) -> Question:
    question = _ask_for_call(scene, Line("cadomino.ask.animal"), "cadomino.hint.turn")
    return replace(question, wait=None)


def step_animals(scene: CadominoScene) -> list[str]:
    return [name for domino in _steps(scene)[scene.match.notes.step] for name in domino]


def step_answers(scene: CadominoScene) -> list[str]:
    here = scene.match.position.current.chain[scene.match.notes.step]
    return [name for name in step_animals(scene) if name != here]


def _step_opening(scene: CadominoScene) -> Speech:
    """The card is told in two parts, each just when it is needed."""
    card, step = scene.match.position.current.card, scene.match.notes.step
    if step == 0:
        key = "cadomino.practice_follow" if is_practice(scene) else "cadomino.follow"
        return (Line(key, player=due_player(scene).name, animal=card.animal), BREATH)
    if step == CHAIN_LENGTH - 1:
        return (Line("cadomino.last_step", colour=card.colour, present=card.present), BREATH)
    return ()


def ask_step(scene: CadominoScene) -> Question:
    position, step = scene.match.position, scene.match.notes.step
    here, others = position.current.chain[step], step_answers(scene)
    callable_now = () if is_practice(scene) else position.layout.animals
    unread = sorted(set(callable_now) - set(step_animals(scene)))
    pairs, is_last = _steps(scene)[step], step == CHAIN_LENGTH - 1
    options = {name: Option(name, "animal", {"animal": name}) for name in others}
    # "The first one" is the first pair. Either half of one that lacks her animal is a slip.
    halves = (max(set(pair) - {here}, key=lambda n: (n in position.coloured, n)) for pair in pairs)
    teaches_call = is_last and is_practice(scene) and is_racing_game(scene)
    key = "cadomino.ask.practice_call" if teaches_call else "cadomino.ask.step"
    return Question(
        detail=(*_step_opening(scene), *_read(scene, pairs)),
        reminder=_read(scene, pairs),
        prompt=(Line(key, animal=here), Cue.SPEAK_NOW),
        choices=_calls(others) if teaches_call else (*others, *_calls(unread)),
        options=tuple(options.values()),
        listed=tuple(options[name] for name in halves),
        costly=is_last and not is_practice(scene),
        hint=Line("cadomino.hint.step", animal=here),
        player=due_player(scene),
    )


def read_step_again(scene: CadominoScene) -> None:
    scene.say(Line("cadomino.step_again"))
    scene.ask_in_full()


def read_her_pair(scene: CadominoScene) -> None:
    step = scene.match.notes.step
    here = scene.match.position.current.chain[step]
    scene.say(Line("cadomino.her_pair", animal=here))
    scene.say(*_read(scene, tuple(pair for pair in _steps(scene)[step] if here in pair)))
    scene.ask_briefly()


def _until_computer_calls(scene: CadominoScene) -> float | None:
    if not (is_race(scene) and _has_computers(scene)):
        return None
    guess = computer.next_guess(scene.match.position, dealt_in(scene))
    return max(guess.seconds * scene.timing.computer_pace - scene.match.notes.waited, 0)


def next_wait(scene: CadominoScene) -> float | None:
    """Seconds until a computer calls or, on hard, the dominoes are read again."""
    reread = scene.timing.reread if scene.match.position.current.rung == TOP_RUNG else None
    return min((s for s in (_until_computer_calls(scene), reread) if s is not None), default=None)


def computer_is_ready(scene: CadominoScene) -> bool:
    return _until_computer_calls(scene) == next_wait(scene)


def read_again(scene: CadominoScene) -> None:
    notes = scene.match.notes
    scene.match.notes = replace(notes, waited=notes.waited + scene.timing.reread)
    scene.ask_in_full()
