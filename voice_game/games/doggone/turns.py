"""Asking a player for a move, and working out which one was meant."""

from collections.abc import Iterable
from dataclasses import replace

from voice_game.core.players import Level
from voice_game.core.speech import Line, Speech
from voice_game.core.statechart import MOST_OPTIONS, Option, Question
from voice_game.core.turn import Cue
from voice_game.games.doggone import computer, moves, wishes, wording
from voice_game.games.doggone.board import DOGHOUSE, DOGHOUSE_DOMINO, Place, flipped
from voice_game.games.doggone.notes import DoggoneScene, Notes
from voice_game.games.doggone.rules import Move, Style, legal_moves
from voice_game.games.doggone.wishes import Wish
from voice_game.games.doggone.wording import due_player, short

_PLAIN_TO_TEACH = (Place.EDGE, Place.START)
_COACHED_ROUNDS = 3
_TRIES = 3  # At one turn, before the speaker offers to make the move.


def sound_for_player(scene: DoggoneScene) -> None:
    if sound := due_player(scene).sound:
        scene.say(sound)


def _on_easy(scene: DoggoneScene) -> bool:
    return due_player(scene).level is Level.EASY


def _is_learning(scene: DoggoneScene) -> bool:
    return scene.match.is_learning(scene.match.position.turn)


def _hand_if_new(scene: DoggoneScene) -> Speech:
    position, name = scene.match.position, due_player(scene).name
    if position.turn in scene.match.notes.know_their_hands:
        return ()
    # On easy the speaker picks the other half, so a long hand would only be noise.
    if _on_easy(scene) and position.style is not Style.CHALLENGE:
        return (Line("doggone.your_count", player=name, count=len(position.hand)),)
    return (Line("doggone.your_hand", player=name, hand=wording.hand(scene, position.hand)),)


def _options(scene: DoggoneScene, names: Iterable[str]) -> tuple[Option, ...]:
    return tuple(Option(short(scene, name), "play", {"dog": name}) for name in names)


def _practice_move(scene: DoggoneScene) -> Move | None:
    legal = legal_moves(scene.match.position) if _is_learning(scene) else []
    return next((move for move in legal if move.end.place in _PLAIN_TO_TEACH), None)


def _ask_practice(scene: DoggoneScene, move: Move) -> Question:
    dog = move.domino[0]
    lesson = Line(
        f"doggone.practice.{'board' if move.end.shows else 'empty_table'}",
        player=due_player(scene).name,
        domino=wording.domino(scene, move.domino),
        dog=short(scene, dog),
    )
    return Question(
        # The youngest have enough to hold in mind.
        detail=(lesson,) if _on_easy(scene) else (Line("doggone.may_skip"), lesson),
        prompt=(Line("doggone.ask.practice", dog=dog), Cue.SPEAK_NOW),
        choices=wishes.every_phrase(scene.match.position),
        options=_options(scene, [dog]),
        hint=Line("doggone.hint.practice", dog=short(scene, dog)),
        player=due_player(scene),
    )


def _with_a_fact(scene: DoggoneScene) -> Speech:
    """Until she has once played what was wanted, she is told what to make of it."""
    match, dogs, name = scene.match, wording.offered(scene), due_player(scene).name
    if not _on_easy(scene) or len(dogs) == 1:
        return ()
    key = "after_hand" if _hand_if_new(scene) else "turn"
    choice = Line("doggone.ask.after_fact", dogs=wording.some_of(scene, dogs))
    if DOGHOUSE in dogs:
        return Line(f"doggone.another_go.{key}", player=name), choice
    if (wanted := wording.most_wanted(scene)) is None:
        return ()
    rival = match.setup.players[wording.rival(scene)]
    is_new = match.position.turn not in match.notes.used_the_fact
    return (
        Line(f"doggone.wants.{key}", player=name, rival=rival.name, dog=short(scene, wanted)),
        *([Line("doggone.get_there_first")] if is_new and _is_early(scene) else []),
        choice,
    )


def _is_early(scene: DoggoneScene) -> bool:
    position = scene.match.position
    return sum(len(row.dominoes) for row in position.board) < _COACHED_ROUNDS * len(position.hands)


def ask_turn(scene: DoggoneScene) -> Question:
    if move := _practice_move(scene):
        return _ask_practice(scene, move)
    offered, name = wording.offered(scene), due_player(scene).name
    dogs, count = wording.some_of(scene, offered), len(offered)
    detail = _hand_if_new(scene)
    key = "doggone.ask.after_hand" if detail else "doggone.ask.turn"
    prompt = Line(key, player=name, dogs=dogs, count=count, dog=offered[0])
    return Question(
        detail=detail,
        prompt=(*(_with_a_fact(scene) or (prompt,)), Cue.SPEAK_NOW),
        choices=wishes.every_phrase(scene.match.position),
        options=_options(scene, offered if _on_easy(scene) else wording.fitting(scene)),
        listed=_options(scene, offered),
        hint=Line("doggone.hint.turn", dog=offered[0]),
        player=due_player(scene),
    )


def _choice(scene: DoggoneScene) -> dict[str, Move]:
    wish = scene.match.notes.wish
    return wishes.meanings(scene.match.position, wish) if wish else {}


def ask_which(scene: DoggoneScene) -> Question:
    choice, wish = _choice(scene), scene.match.notes.wish
    doghouse = any(move.domino == DOGHOUSE_DOMINO for move in choice.values())
    key = "doggone.ask.on" if doghouse else "doggone.ask.with"
    return Question(
        prompt=(Line(key, dogs=wording.some_of(scene, choice)), Cue.SPEAK_NOW),
        reminder=(Line("doggone.chosen", dog=short(scene, wish.dog)),) if wish else (),
        choices=tuple(choice),
        options=_options(scene, choice),
        listed=_options(scene, list(choice)[:MOST_OPTIONS]),
        hint=Line("doggone.hint.which", dog=next(iter(choice))),
        player=due_player(scene),
    )


def _wish(scene: DoggoneScene) -> Wish:
    """After "With poodle or husky?", either name alone completes the earlier wish."""
    wish, earlier = Wish.from_slots(scene.slots), scene.match.notes.wish
    if earlier and wish == Wish(wish.dog) and wish.dog in _choice(scene):
        return earlier.with_second(wish.dog)
    return wish


def _meant(scene: DoggoneScene) -> list[Move]:
    return list(wishes.meanings(scene.match.position, _wish(scene)).values())


def is_settled(scene: DoggoneScene) -> bool:
    """Where the winning domino goes is no real choice."""
    count, wins = len(_meant(scene)), len(scene.match.position.hand) == 1
    return count == 1 or (count > 1 and (wins or _on_easy(scene) or _is_learning(scene)))


def leaves_a_choice(scene: DoggoneScene) -> bool:
    return len(_meant(scene)) > 1


def note_wish(scene: DoggoneScene) -> None:
    """A change of dog is said back, or the question would sound like a repeat of the last."""
    wish, earlier = _wish(scene), scene.match.notes.wish
    if earlier and earlier.dog != wish.dog:
        scene.say(Line("doggone.changed_mind", dog=short(scene, wish.dog)))
    scene.match.notes = replace(scene.match.notes, wish=wish)
    scene.ask_briefly()


def begin_turn(scene: DoggoneScene) -> None:
    """Whoever takes over a computer's seat has not heard its hand."""
    notes, players = scene.match.notes, scene.match.setup.players
    know = tuple(seat for seat in notes.know_their_hands if not players[seat].computer)
    scene.match.notes = Notes(notes.dealt, know, used_the_fact=notes.used_the_fact)


def play_wish(scene: DoggoneScene) -> None:
    meant, taught = _meant(scene), _practice_move(scene)
    best = computer.choose(scene.match.position, meant, Level.HARD)
    if best.domino[0] == wording.most_wanted(scene) and not taught:
        used = {*scene.match.notes.used_the_fact, scene.match.position.turn}
        scene.match.notes = replace(scene.match.notes, used_the_fact=tuple(sorted(used)))
    moves.play_for_child(scene, taught if taught and taught in meant else best)


def explain_refusal(scene: DoggoneScene) -> None:
    """Say why not. The question that follows names what does fit."""
    position, wish = scene.match.position, _wish(scene)
    dog, pair = short(scene, wish.dog), (wish.dog, wish.other or wish.dog)
    if not any(wish.dog in domino for domino in position.hand):
        reason = Line("doggone.refuse.not_held", what=dog)
    elif wish.other and pair not in position.hand and flipped(pair) not in position.hand:
        reason = Line("doggone.refuse.not_held", what=wording.domino(scene, pair))
    elif wishes.meanings(position, Wish(wish.dog, wish.other)):
        reason = Line("doggone.refuse.not_there", dog=dog)
    elif wish.dog == DOGHOUSE:
        reason = Line("doggone.refuse.no_line")
    else:
        reason = Line("doggone.refuse.not_open", dogs=wording.some_of(scene, dict.fromkeys(pair)))
    scene.say(reason)
    scene.ask_briefly()


def refuse(scene: DoggoneScene) -> None:
    """The second time she is given the very words."""
    explain_refusal(scene)
    notes = scene.match.notes
    scene.match.notes = replace(notes, misses=notes.misses + 1)
    if notes.misses == 1:
        scene.say(Line("doggone.hint.turn", dog=wording.offered(scene)[0]))


def is_out_of_tries(scene: DoggoneScene) -> bool:
    return scene.match.notes.misses >= _TRIES - 1


def asks_about_misfit(scene: DoggoneScene) -> bool:
    return "dog" in scene.slots and not _meant(scene)
