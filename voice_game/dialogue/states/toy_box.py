"""Her toy box, and a visit to the animals. Each is a shelf of things to hear and play with.

The shelf is an aside, as a repair is, so an answer to the open question still counts.
"""

from collections import Counter
from dataclasses import replace

from voice_game.core.events import Command
from voice_game.core.game import chance
from voice_game.core.players import Player
from voice_game.core.speech import Line, all_of
from voice_game.core.statechart import Option, Question, Rule, Signal, State
from voice_game.core.turn import Cue, Say, Sound
from voice_game.dialogue import keepsakes, seating
from voice_game.dialogue.chart import Tag
from voice_game.dialogue.content import ANIMALS, DOGS, PRESENTS
from voice_game.dialogue.scene import Exhibit, FullScene, Shelf
from voice_game.dialogue.states import explaining, resting, small_talk
from voice_game.dialogue.states.places import ASLEEP, BACK, SHELF
from voice_game.language.words import has_phrase, split_words

_AT_A_TIME = 6
_TIME_TO_CHOOSE = 8.0  # Seconds.
_NEW_EACH_TIME = {Exhibit(keepsakes.SURPRISE, name) for name in ("joke book", "magic hat")}
_TIPS = {3: "visit", 5: "noisy"}  # By the games that she has finished.


def fill(scene: FullScene) -> None:
    """Tell each child what the game that has just ended has put in her toy box."""
    tips: dict[str, None] = {}
    unlocked: dict[str, list[str]] = {}
    for player in scene.match.setup.humans:
        before, after = scene.family.profile(player), keepsakes.so_far(scene, player)
        for toy in keepsakes.gift(scene, player):
            scene.say(Line("toy_box.gift", player=player.name), Cue.RUSTLE)
            scene.say(Line("toy_box.unwrapped", toy=toy), *scene.sounds_of(PRESENTS, toy))
        if surprise := keepsakes.SURPRISES.get(after.games):
            unlocked.setdefault(surprise, []).append(player.name)
        if keepsakes.toy_box(after) and not (before.games and keepsakes.toy_box(before)):
            tips["toy_box"] = None
        elif after.games in _TIPS:
            tips[_TIPS[after.games]] = None
    for surprise, names in unlocked.items():
        scene.say(Line("toy_box.surprise", players=all_of(names)), Cue.RUSTLE)
        scene.say(Line("toy_box.unwrapped", toy=surprise))
        _play_surprise(scene, surprise, scene.sounds_of(keepsakes.SURPRISE, surprise))
    scene.say(*(Line(f"toy_box.tip.{tip}") for tip in tips))


def _owners(scene: FullScene) -> list[Player]:
    """Whoever she names, or the child whose turn it is, or else all."""
    named = [p for p in seating.known_players(scene) if p.name == scene.slots.get("player")]
    due = scene.question and scene.question.player
    return named or ([due] if due else [*seating.likely_players(scene)])


def _toys(scene: FullScene, player: Player) -> list[Exhibit]:
    return keepsakes.toy_box(keepsakes.so_far(scene, player))


def _has_toys(scene: FullScene) -> bool:
    return any(_toys(scene, player) for player in _owners(scene))


def _open_toy_box(scene: FullScene) -> None:
    boxes = {player.name: _toys(scene, player) for player in _owners(scene)}
    scene.say(*(Line("toy_box.has", player=name, count=len(boxes[name])) for name in boxes))
    every = [(toy, name) for name, toys in boxes.items() for toy in toys]
    counts = Counter(toy for toy, _ in every)
    owners = {toy: name for toy, name in every if counts[toy] == 1 and len(boxes) > 1}
    _set_out(scene, Shelf("toys", tuple(counts), owners))


def opening_on(intent: str) -> Rule[FullScene]:
    return Rule(intent, when=_has_toys, do=_open_toy_box, to=SHELF)


def _asked_for(scene: FullScene) -> Exhibit | None:
    """A toy, which she may not have."""
    name = next(
        (scene.slots[s] for s in ("exhibit", "surprise", "piece") if s in scene.slots), None
    )
    return next((toy for toy in keepsakes.every_toy(scene) if toy.name == name), None)


def _asks_for_own(scene: FullScene) -> bool:
    toy = _asked_for(scene)
    return toy is not None and any(toy in _toys(scene, player) for player in _owners(scene))


def _play_own(scene: FullScene) -> None:
    if toy := _asked_for(scene):
        _play(scene, toy)


def _asks_for_toy(scene: FullScene) -> bool:
    return _asked_for(scene) is not None


def _asks_for_surprise(scene: FullScene) -> bool:
    return "surprise" in scene.slots


def _tell_not_yet(scene: FullScene) -> None:
    if toy := _asked_for(scene):
        scene.say(Line(f"toy_box.not_yet.{toy.kind}", toy=toy.name))


def _animals(scene: FullScene) -> list[Exhibit]:
    """In another order at each greeting."""
    every = (Exhibit(kind, piece.name) for kind, _, piece in scene.content.sounding)
    animals = [*dict.fromkeys(each for each in every if each.kind in (ANIMALS, DOGS))]
    chance(scene.family.greetings, "visit").shuffle(animals)
    return animals


def _is_between_games(scene: FullScene) -> bool:
    """In a game, an animal's name is an answer."""
    return Tag.GAME not in scene.topic.tags and bool(_animals(scene))


def _visit(scene: FullScene) -> None:
    scene.say(Line("toy_box.visit"))
    _set_out(scene, Shelf("animals", tuple(_animals(scene))))


def _set_out(scene: FullScene, shelf: Shelf) -> None:
    scene.shelf = replace(shelf, plays=scene.shelf.plays)
    _show(scene)


# A toy needs no box to be opened. "Tell me a joke" is `cannot_do`, and names the joke book.
_BY_NAME: tuple[Rule[FullScene], ...] = (
    *(Rule(each, _asks_for_own, _play_own) for each in ("toy_box", "sound_of", "cannot_do")),
    *(Rule(each, _asks_for_surprise, _tell_not_yet) for each in ("sound_of", "cannot_do")),
)

RULES: tuple[Rule[FullScene], ...] = (
    *_BY_NAME,
    Rule("toy_box", when=_asks_for_toy, do=_tell_not_yet),
    opening_on("toy_box"),
    Rule("toy_box", refusal="toy_box.empty"),
    Rule("visit", when=_is_between_games, do=_visit, to=SHELF),
    Rule("visit", refusal="toy_box.visit_later"),
)


def _shown(scene: FullScene) -> tuple[Exhibit, ...]:
    return scene.shelf.exhibits[scene.shelf.first :][:_AT_A_TIME]


def _show(scene: FullScene) -> None:
    """A surprise is long, and is better for being asked for."""
    scene.shelf.in_hand = None
    for exhibit in _shown(scene):
        (kind, name), owner = exhibit, scene.shelf.owners.get(exhibit)
        scene.say(Line("toy_box.whose" if owner else "toy_box.shown", toy=name, player=owner or ""))
        scene.say(*(scene.sounds_of(kind, name) if kind != keepsakes.SURPRISE else ()))


def _show_more(scene: FullScene) -> None:
    shelf = scene.shelf
    shelf.first = shelf.first + _AT_A_TIME if shelf.first + _AT_A_TIME < len(shelf.exhibits) else 0
    if not shelf.first:
        scene.say(Line("toy_box.that_is_all"))
    _show(scene)


def _ask(scene: FullScene) -> Question:
    shelf, shown = scene.shelf, _shown(scene)
    is_long = len(shelf.exhibits) > _AT_A_TIME
    key = "next" if shelf.in_hand else "or_more" if is_long else "which"
    options = {
        each: Option(each.name, "play_with", {"exhibit": each.name}) for each in shelf.exhibits
    }
    return Question(
        prompt=(Line(f"toy_box.ask.{key}", count=len(shelf.exhibits)), Cue.SPEAK_NOW),
        choices=(Line("phrase.resume"),),
        options=tuple(options.values()),
        listed=tuple(options[each] for each in shown),
        wait=_TIME_TO_CHOOSE,
    )


def _play(scene: FullScene, exhibit: Exhibit) -> None:
    """She has asked for it, so it sounds even if she wants few sounds."""
    (kind, name), shelf = exhibit, scene.shelf
    sound, shelf.in_hand, shelf.plays = scene.content.sound(kind, name), exhibit, shelf.plays + 1
    piece, own = scene.content.every_piece.get(name), Line(f"toy_box.play.{name}")
    if kind == keepsakes.SURPRISE:
        _play_surprise(scene, name, (sound,))
    elif kind == PRESENTS:
        scene.say(
            own if own.key in scene.content.lines else Line("toy_box.any_toy", toy=name), sound
        )
    else:
        scene.say(Line("toy_box.meet", animal=name), sound)
        scene.say(*([Say(piece.about)] if piece and piece.about else []))


def _play_surprise(scene: FullScene, name: str, sounds: tuple[Sound, ...]) -> None:
    number = 7 * scene.family.greetings + scene.shelf.plays
    scene.say(scene.in_wording(Line(f"toy_box.play.{name}"), number), *sounds)
    if name == "magic hat" and (animals := _animals(scene)):
        kind, animal = animals[-1 - number % len(animals)]
        scene.say(Line("toy_box.from_the_hat", animal=animal))
        scene.say(*([scene.content.sound(kind, animal)] if sounds else []))


def _named(scene: FullScene) -> Exhibit | None:
    """There are too many things to do with a toy to list, so its name in any words will do."""
    exhibits = scene.shelf.exhibits
    if scene.intent:
        return next((each for each in exhibits if each.name in scene.slots.values()), None)
    said = split_words(scene.heard.text)
    return next((each for each in exhibits if has_phrase(said, each.name.split())), None)


def _names_one(scene: FullScene) -> bool:
    return _named(scene) is not None


def _play_named(scene: FullScene) -> None:
    if exhibit := _named(scene):
        scene.shelf.dips = 0
        _play(scene, exhibit)


def _has_one_untried(scene: FullScene) -> bool:
    """Or a noisy room would go round them for ever."""
    return scene.shelf.dips < len(scene.shelf.exhibits)


def _lucky_dip(scene: FullScene) -> None:
    shelf = scene.shelf
    is_here = shelf.in_hand in shelf.exhibits
    at = shelf.exhibits.index(shelf.in_hand) + 1 if is_here else shelf.first
    shelf.dips += 1
    _play(scene, shelf.exhibits[at % len(shelf.exhibits)])


def _again(scene: FullScene) -> None:
    if scene.shelf.in_hand:
        _play(scene, scene.shelf.in_hand)
    else:
        _show(scene)


def _holds_one_of_many(scene: FullScene) -> bool:
    """Such as a joke, so that "another one" is no request for other toys."""
    return scene.shelf.in_hand in _NEW_EACH_TIME


def _help(scene: FullScene) -> None:
    scene.say(Line("toy_box.help", toy=_shown(scene)[0].name))


def _close(scene: FullScene) -> None:
    scene.say(Line(f"toy_box.close.{scene.shelf.name}"))


def _is_paused(scene: FullScene) -> bool:
    return Tag.PAUSED in scene.topic.tags


def _means_the_whole_game(scene: FullScene) -> bool:
    return "done" not in scene.slots


def _is_harmless(scene: FullScene) -> bool:
    return scene.intent in ("play_with", "more_toys", "close_box", "resume")


STATE: State[FullScene] = State(
    "shelf",
    ask=_ask,
    tags=(Tag.SHELF,),
    rules=(
        *(
            Rule(trigger, _names_one, _play_named)
            for trigger in ("play_with", "sound_of", Signal.REMARK, Signal.TALK, Signal.MISS)
        ),
        Rule("play_with", do=_tell_not_yet),
        *(rule for rule in _BY_NAME if rule.on != "toy_box"),
        *explaining.RULES,
        *small_talk.RULES,
        Rule("resume", _is_paused, _close, to=BACK, then=lambda _: Command("", "resume")),
        Rule("others", _holds_one_of_many, _again),
        *(Rule(intent, do=_show_more) for intent in ("more_toys", "others")),
        *(Rule(intent, do=_again) for intent in ("repeat", "play_again")),
        Rule("help", do=_help),
        *(
            Rule(trigger, when=_has_one_untried, do=_lucky_dip)
            for trigger in ("you_choose", "yes", Signal.MISS, Signal.CLAP)
        ),
        Rule(Signal.UNSURE, _is_harmless, then=lambda s: Command("", str(s.intent), s.slots)),
        Rule(Signal.UNSURE, do=resting.note_guess, to="check"),
        Rule(Signal.REMARK, do=_help),
        Rule("stop", _means_the_whole_game, resting.say_goodbye, to=ASLEEP),
        *(
            Rule(trigger, do=_close, to=BACK)
            for trigger in (
                *("close_box", "resume", "no", "undo", "stop", "you_choose", "yes"),
                *(Signal.MISS, Signal.CLAP, Signal.BUTTON, Signal.WAITED),
            )
        ),
    ),
)
