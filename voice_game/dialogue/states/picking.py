"""Pick by sound: the options are read one at a time, and any noise in a pause chooses."""

from dataclasses import replace

from voice_game.core.events import Heard
from voice_game.core.flow import Option, Question, Rule, Signal, State
from voice_game.core.match import chance
from voice_game.core.speech import Line, Speech
from voice_game.core.turn import Cue
from voice_game.dialogue.conversation import Conversation, Picking
from voice_game.dialogue.states import helping
from voice_game.dialogue.states.places import BACK, GAME, GAME_OVER, PICK, is_within
from voice_game.language.words import split_words

_ROUNDS = 2
_EXPLAINED_TIMES = 2
_PICKS = "pick"  # Counts, among the lines' uses, how often picking has begun.
_NOISES = (Signal.TALK, Signal.MISS, Signal.UNSURE, Signal.CLAP, Signal.BUTTON)


def in_place_of_question(talk: Conversation, prompt: Speech, wait: float | None = None) -> Question:
    """A repair's prompt. The same player may still give any answer to the real question."""
    return replace(talk.question or Question((), ()), prompt=prompt, detail=(), wait=wait)


def always_picks(talk: Conversation) -> bool:
    if talk.words_only or not (talk.question and talk.question.options):
        return False
    if talk.question.player:
        return talk.question.player.picks_by_sound
    seated = is_within(talk.interrupted, GAME) or talk.interrupted == GAME_OVER
    players = talk.match.setup.humans if seated else talk.plan.humans or talk.request.household
    return bool(players) and all(player.picks_by_sound for player in players)


def _line_up(talk: Conversation) -> None:
    options = list(talk.question.options if talk.question else ())
    talk.line_uses[_PICKS] = picks = talk.line_uses.get(_PICKS, 0) + 1
    if always_picks(talk):  # Very young children tend to choose the last one.
        chance(talk.next_seed, "pick", picks).shuffle(options)
    talk.picking = Picking(tuple(options))


def _explain(talk: Conversation) -> None:
    known = always_picks(talk) or talk.noise_is_welcome
    if not (known and talk.line_uses[_PICKS] > _EXPLAINED_TIMES):
        talk.say(Line("pick.how"))


def words_only(talk: Conversation) -> bool:
    return talk.words_only


def _is_yes_or_no(talk: Conversation) -> bool:
    return talk.picking.option.intent in ("yes", "no")


def _has_nothing_simpler(talk: Conversation) -> bool:
    return talk.words_only and _is_yes_or_no(talk)


def _pass_on(talk: Conversation) -> None:
    talk.reply.then = talk.intent


def _ask_option(talk: Conversation) -> Question:
    offer = Line("pick.option", words=talk.picking.option.label)
    return in_place_of_question(talk, (offer,), talk.timing.pick)


def _ask_is_it(talk: Conversation) -> Question:
    question = in_place_of_question(talk, (Line("pick.is_it", words=talk.picking.option.label),))
    return replace(question, choices=(Line("word.yes"), Line("word.no")))


def _ask_picked(talk: Conversation) -> Question:
    new_to_it = talk.line_uses[_PICKS] <= _EXPLAINED_TIMES and not talk.picking.refused_by_noise
    said_back = Line("pick.chosen", words=talk.picking.option.label)
    speech: Speech = (Cue.HEARD, said_back, *([Line("pick.refuse")] if new_to_it else []))
    return in_place_of_question(talk, speech, talk.timing.refuse)


def _ask_ready(talk: Conversation) -> Question:
    return in_place_of_question(talk, (Line("pick.ready"),))


def _has_more(talk: Conversation) -> bool:
    rounds = 1 if talk.words_only else _ROUNDS
    return talk.picking.offers + 1 < rounds * len(talk.picking.options)


def _pass_over(talk: Conversation) -> None:
    talk.picking.offers += 1


def says_no(talk: Conversation) -> bool:
    return talk.intent == "no"


def _is_named(talk: Conversation, option: Option) -> bool:
    label = split_words(talk.content.lines.words(option.label, talk.line_uses))
    same_slots = bool(option.slots) and option.slots == talk.slots
    return same_slots or label == split_words(talk.heard.text)


def _choose(talk: Conversation) -> None:
    """The option just offered, unless the noise was another one's name."""
    named = (i for i, option in enumerate(talk.picking.options) if _is_named(talk, option))
    talk.picking.offers = next(named, talk.picking.offers)
    talk.noise_is_welcome = not talk.heard.text


def _take(talk: Conversation) -> None:
    option = talk.picking.option
    talk.heard = Heard("", option.intent, option.slots)
    talk.reply.then = option.intent


def _agrees(talk: Conversation) -> bool:
    return talk.intent == "yes" or _is_named(talk, talk.picking.option)


def _may_refuse_by_noise(talk: Conversation) -> bool:
    """Only once, or a toddler who never stops clapping could never choose."""
    return not (talk.speaking or talk.picking.refused_by_noise)


def _refuse(talk: Conversation) -> None:
    talk.say(Line("pick.refused"))
    talk.picking.offers = (talk.picking.offers + 1) % len(talk.picking.options)


def _refuse_by_noise(talk: Conversation) -> None:
    talk.picking.refused_by_noise = True
    _refuse(talk)


def _never(talk: Conversation) -> bool:
    """A rule that never holds keeps a noise from being passed on to the question."""
    return False


def _moving_on(trigger: str, state: str, end: str) -> tuple[Rule[Conversation], ...]:
    return (Rule(trigger, when=_has_more, do=_pass_over, to=state), Rule(trigger, to=end))


# When the options are yes and no, those words answer the question itself.
_PLAIN_ANSWERS: tuple[Rule[Conversation], ...] = (
    Rule("yes", when=_is_yes_or_no, do=_pass_on, to=BACK),
    Rule("no", when=_is_yes_or_no, do=_pass_on, to=BACK),
)

_START: State[Conversation] = State(
    "start",
    enter=_line_up,
    rules=(
        Rule(Signal.AT_ONCE, when=_has_nothing_simpler, do=helping.give_hint, to=BACK),
        Rule(Signal.AT_ONCE, when=words_only, to="is-it"),
        Rule(Signal.AT_ONCE, to="explain"),
    ),
)

_EXPLAIN: State[Conversation] = State(
    "explain",
    enter=_explain,
    rules=(Rule(Signal.SAID, to="option"), *(Rule(noise, when=_never) for noise in _NOISES)),
)

_OPTION: State[Conversation] = State(
    "option",
    ask=_ask_option,
    rules=(
        *_PLAIN_ANSWERS,
        *_moving_on(Signal.WAITED, "option", "ready"),
        *_moving_on("no", "option", "ready"),
        Rule("yes", do=_choose, to="picked"),
        Rule("repeat", to=PICK),
        Rule(Signal.UNSURE, when=says_no, do=_pass_over, to="option"),
        *(Rule(noise, do=_choose, to="picked") for noise in _NOISES),
    ),
)

_PICKED: State[Conversation] = State(
    "picked",
    ask=_ask_picked,
    rules=(
        *_PLAIN_ANSWERS,
        Rule(Signal.WAITED, do=_take, to=BACK),
        Rule("yes", do=_take, to=BACK),
        Rule("no", do=_refuse, to="explain"),
        Rule("undo", do=_refuse, to="explain"),
        Rule("repeat"),
        Rule(Signal.UNSURE, when=_agrees, do=_take, to=BACK),
        Rule(Signal.UNSURE, when=says_no, do=_refuse, to="explain"),
        *(Rule(noise, _may_refuse_by_noise, _refuse_by_noise, to="explain") for noise in _NOISES),
    ),
)

_READY: State[Conversation] = State(
    "ready", ask=_ask_ready, rules=tuple(Rule(noise, to=PICK) for noise in _NOISES)
)

_IS_IT: State[Conversation] = State(
    "is-it",
    ask=_ask_is_it,
    rules=(
        Rule("yes", do=_take, to=BACK),
        *_moving_on("no", "is-it", BACK),
        Rule("repeat"),
        Rule(Signal.MISS, refusal="hint.yes_or_no"),
    ),
)

STATE: State[Conversation] = State(
    "pick", children=(_START, _EXPLAIN, _OPTION, _PICKED, _READY, _IS_IT)
)
