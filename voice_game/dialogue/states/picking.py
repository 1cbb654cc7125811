"""Pick by sound: the options are read one at a time, and any noise in a pause chooses.

A noise that may be the room's must be made again, after a hush that no clock or dog would keep.
"""

from collections.abc import Callable
from dataclasses import replace

from voice_game.core.events import Command
from voice_game.core.game import chance
from voice_game.core.speech import Line, Speech
from voice_game.core.statechart import Option, Question, Rule, Signal, State
from voice_game.core.turn import Cue
from voice_game.dialogue.chart import Tag
from voice_game.dialogue.scene import FullScene, Picking
from voice_game.dialogue.states import helping
from voice_game.dialogue.states.places import BACK, PICK
from voice_game.language.words import is_sentence, split_words

_ROUNDS = 2
_EXPLAINED_TIMES = 2
_HUSH = (1.5, 3.0)  # Seconds: the least and the most.
_MOST_DOUBTS = 2
SOUNDS = (Signal.TALK, Signal.MISS, Signal.UNSURE, Signal.CLAP)
_NOISES = (*SOUNDS, Signal.BUTTON)


def in_place_of_question(scene: FullScene, prompt: Speech, wait: float | None = None) -> Question:
    """A repair's prompt. The same player may still give any answer to the real question."""
    return replace(
        scene.question or Question((), ()), prompt=prompt, detail=(), reminder=(), wait=wait
    )


def always_picks(scene: FullScene) -> bool:
    if _needs_words(scene) or not (scene.question and scene.question.options):
        return False
    if scene.question.player:
        return scene.question.player.picks_by_sound
    seated = Tag.SEATED in scene.topic.tags
    players = scene.match.setup.humans if seated else scene.form.humans or scene.household.players
    return bool(players) and all(player.picks_by_sound for player in players)


def by_choice(scene: FullScene) -> None:
    scene.picking.after_miss = False


def after_miss(scene: FullScene) -> None:
    scene.picking.after_miss = True


def _line_up(scene: FullScene) -> None:
    options = list(scene.question.options if scene.question else ())
    scene.counters.picks += 1
    if always_picks(scene):  # Very young children tend to choose the last one.
        chance(scene.next_seed, "pick", scene.counters.picks).shuffle(options)
    last = scene.picking
    scene.picking = Picking(
        tuple(options), invited=last.invited, after_miss=last.after_miss, warned=last.warned
    )


def _explain(scene: FullScene) -> None:
    known = always_picks(scene) or scene.picking.invited
    if not (known and scene.counters.picks > _EXPLAINED_TIMES):
        scene.say(Line("pick.how"))


def _needs_words(scene: FullScene) -> bool:
    """Picking by sound takes timed pauses, and an ear for noises. "Is it ...?" takes neither."""
    return not (scene.can.timers and scene.can.sounds)


def _is_yes_or_no(scene: FullScene) -> bool:
    return scene.picking.option.intent in ("yes", "no")


def _has_nothing_simpler(scene: FullScene) -> bool:
    return _needs_words(scene) and _is_yes_or_no(scene)


def _same_words(scene: FullScene) -> Command:
    return Command(scene.heard.text, str(scene.intent))


def _ask_option(scene: FullScene) -> Question:
    offer = Line("pick.option", words=scene.picking.option.label)
    return in_place_of_question(scene, (offer,), scene.timing.pick)


def _ask_is_it(scene: FullScene) -> Question:
    question = in_place_of_question(scene, (Line("pick.is_it", words=scene.picking.option.label),))
    return replace(question, choices=(Line("word.yes"), Line("word.no")))


def _ask_picked(scene: FullScene) -> Question:
    new_to_it = scene.counters.picks <= _EXPLAINED_TIMES and not scene.picking.refused_by_noise
    said_back = Line("pick.chosen", words=scene.picking.option.label)
    speech: Speech = (Cue.HEARD, said_back, *([Line("pick.refuse")] if new_to_it else []))
    return in_place_of_question(scene, speech, scene.timing.refuse)


def _ask_ready(scene: FullScene) -> Question:
    key = "pick.ready_in_noise" if scene.picking.too_noisy else "pick.ready"
    return in_place_of_question(scene, (Line(key),))


def _ask_hush(scene: FullScene) -> Question:
    lot = chance(scene.next_seed, "hush", scene.counters.picks, scene.picking.offers)
    return in_place_of_question(scene, (Line("pick.hush"),), lot.uniform(*_HUSH))


def _ask_now(scene: FullScene) -> Question:
    return in_place_of_question(scene, (Line("pick.now"),), scene.timing.pick)


def _has_more(scene: FullScene) -> bool:
    rounds = 1 if _needs_words(scene) else _ROUNDS
    return scene.picking.offers + 1 < rounds * len(scene.picking.options)


def _pass_over(scene: FullScene) -> None:
    scene.picking.offers += 1


def says_no(scene: FullScene) -> bool:
    return scene.intent == "no"


def _is_named(scene: FullScene, option: Option) -> bool:
    label = split_words(scene.words(option.label))
    same_slots = bool(option.slots) and option.slots == scene.slots
    return same_slots or label == split_words(scene.heard.text)


def _choose(scene: FullScene) -> None:
    """The option just offered, unless the noise was another one's name."""
    named = (i for i, option in enumerate(scene.picking.options) if _is_named(scene, option))
    scene.picking.offers = next(named, scene.picking.offers)
    scene.picking.invited, scene.picking.by_noise = not scene.heard.text, True


def _choose_beyond_doubt(scene: FullScene) -> None:
    _choose(scene)
    scene.picking.by_noise = False


def _picked(scene: FullScene) -> Command:
    return scene.picking.option.taken()


def _excuse(scene: FullScene) -> None:
    scene.draft.excused = scene.picking.after_miss


def _taking(trigger: str, when: Callable[[FullScene], bool] | None = None) -> Rule[FullScene]:
    return Rule(trigger, when, _excuse, to=BACK, then=_picked)


def _is_noise(scene: FullScene) -> bool:
    """A sentence is none, whoever it is for."""
    return not scene.is_loose and not is_sentence(scene.heard.text)


def _is_worth_a_check(scene: FullScene) -> bool:
    """Any other doubtful word may be only a cry, but a child who wants a break must not pick."""
    return scene.is_loose or scene.intent in ("stop", "pause")


def _agrees(scene: FullScene) -> bool:
    return not scene.is_loose and (scene.intent == "yes" or _is_named(scene, scene.picking.option))


def _may_refuse_by_noise(scene: FullScene) -> bool:
    """Only once, or a toddler who never stops clapping could never choose."""
    return _is_noise(scene) and not (scene.speaking or scene.picking.refused_by_noise)


def _refuse(scene: FullScene) -> None:
    scene.say(Line("pick.refused"))
    scene.picking.offers = (scene.picking.offers + 1) % len(scene.picking.options)


def _refuse_by_noise(scene: FullScene) -> None:
    scene.picking.refused_by_noise = True
    _refuse(scene)


def _may_be_hers(scene: FullScene) -> bool:
    is_hopeless = scene.noise.busy or scene.picking.too_noisy
    return not (is_hopeless or scene.speaking or is_sentence(scene.noise.text))


def _shows_a_busy_room(scene: FullScene) -> bool:
    return scene.noise.busy and not scene.picking.too_noisy


def _give_up_on_soft_noises(scene: FullScene) -> None:
    if not scene.picking.warned:
        scene.say(Line("pick.too_noisy"))
    scene.picking.too_noisy = scene.picking.warned = True


def _doubt(scene: FullScene) -> None:
    scene.picking.doubts += 1
    if scene.noise.busy or scene.picking.doubts >= _MOST_DOUBTS:
        _give_up_on_soft_noises(scene)


def _was_by_noise(scene: FullScene) -> bool:
    return scene.picking.by_noise


def _withdraw(scene: FullScene) -> None:
    """She may have refused it, or the room may have picked it."""
    _refuse(scene)
    _doubt(scene)


def _believe_her(scene: FullScene) -> None:
    scene.draft.was_hers = scene.picking.invited = scene.picking.by_noise = True


def _moving_on(trigger: str, state: str, end: str) -> tuple[Rule[FullScene], ...]:
    return (Rule(trigger, when=_has_more, do=_pass_over, to=state), Rule(trigger, to=end))


# When the options are yes and no, those words answer the question itself.
_PLAIN_ANSWERS: tuple[Rule[FullScene], ...] = (
    Rule("yes", when=_is_yes_or_no, to=BACK, then=_same_words),
    Rule("no", when=_is_yes_or_no, to=BACK, then=_same_words),
)

_CHOOSING: tuple[Rule[FullScene], ...] = (
    Rule(Signal.UNSURE, when=says_no, do=_pass_over, to="option"),
    Rule(Signal.UNSURE, when=_is_worth_a_check, to=BACK, then=Signal.UNSURE),
    Rule(Signal.BUTTON, do=_choose_beyond_doubt, to="picked"),
    *(Rule(sound, when=_is_noise, do=_choose, to="picked") for sound in SOUNDS),
)

_START: State[FullScene] = State(
    "start",
    enter=_line_up,
    rules=(
        Rule(Signal.AT_ONCE, when=_has_nothing_simpler, do=helping.give_hint, to=BACK),
        Rule(Signal.AT_ONCE, when=_needs_words, to="is-it"),
        Rule(Signal.AT_ONCE, to="explain"),
    ),
)

_EXPLAIN: State[FullScene] = State(
    "explain",
    enter=_explain,
    tags=(Tag.ANY_SOUND,),
    ignores=(*_NOISES, Signal.NOISE, Signal.REMARK),
    rules=(Rule(Signal.SAID, to="option"),),
)

_OPTION: State[FullScene] = State(
    "option",
    ask=_ask_option,
    tags=(Tag.ANY_SOUND,),
    ignores=(Signal.REMARK,),
    rules=(
        *_PLAIN_ANSWERS,
        *_moving_on(Signal.WAITED, "option", "ready"),
        *_moving_on("no", "option", "ready"),
        Rule("yes", do=_choose_beyond_doubt, to="picked"),
        Rule("repeat", to=PICK),
        *_CHOOSING,
        Rule(Signal.NOISE, when=_may_be_hers, to="hush"),
        Rule(Signal.NOISE, when=_shows_a_busy_room, do=_give_up_on_soft_noises, to="option"),
    ),
)

_WAS_IT_HER: tuple[Rule[FullScene], ...] = (
    Rule("yes", do=_choose_beyond_doubt, to="picked"),
    Rule("no", do=_doubt, to="option"),
    Rule("repeat", to="option"),
    *_CHOOSING,
)

_HUSHED: State[FullScene] = State(
    "hush",
    ask=_ask_hush,
    tags=(Tag.ANY_SOUND,),
    ignores=(Signal.REMARK,),
    rules=(*_WAS_IT_HER, Rule(Signal.WAITED, to="now"), Rule(Signal.NOISE, do=_doubt, to="option")),
)

_NOW: State[FullScene] = State(
    "now",
    ask=_ask_now,
    tags=(Tag.ANY_SOUND,),
    ignores=(Signal.REMARK,),
    rules=(
        *_WAS_IT_HER,
        Rule(Signal.NOISE, when=_may_be_hers, do=_believe_her, to="picked"),
        Rule(Signal.NOISE, do=_doubt, to="option"),
        Rule(Signal.WAITED, do=_doubt, to="option"),
    ),
)

_PICKED: State[FullScene] = State(
    "picked",
    ask=_ask_picked,
    tags=(Tag.ANY_SOUND,),
    ignores=(Signal.REMARK,),
    rules=(
        *_PLAIN_ANSWERS,
        _taking(Signal.WAITED),
        _taking("yes"),
        Rule("no", do=_refuse, to="explain"),
        Rule("undo", do=_refuse, to="explain"),
        Rule("repeat"),
        _taking(Signal.UNSURE, when=_agrees),
        Rule(Signal.UNSURE, when=says_no, do=_refuse, to="explain"),
        *(Rule(noise, _may_refuse_by_noise, _refuse_by_noise, to="explain") for noise in _NOISES),
        Rule(Signal.NOISE, when=_was_by_noise, do=_withdraw, to="option"),
    ),
)

_READY: State[FullScene] = State(
    "ready",
    ask=_ask_ready,
    tags=(Tag.ANY_SOUND,),
    ignores=(Signal.REMARK,),
    rules=(
        *(Rule(noise, when=_is_noise, to=PICK) for noise in _NOISES),
        Rule(Signal.NOISE, when=_may_be_hers, to=PICK),
    ),
)

_IS_IT: State[FullScene] = State(
    "is-it",
    ask=_ask_is_it,
    rules=(
        _taking("yes"),
        *_moving_on("no", "is-it", BACK),
        Rule("repeat"),
        Rule(Signal.MISS, refusal="hint.yes_or_no"),
        Rule(Signal.REMARK, refusal="hint.yes_or_no"),
    ),
)

STATE: State[FullScene] = State(
    "pick",
    children=(_START, _EXPLAIN, _OPTION, _HUSHED, _NOW, _PICKED, _READY, _IS_IT),
)
