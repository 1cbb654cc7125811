"""Help, nudges and the rules. Help names only what the machine would act on right now."""

from voice_game.core.flow import MOST_OPTIONS
from voice_game.core.speech import Line, one_of
from voice_game.dialogue.conversation import Asking, Conversation

_HELPED = "help"  # Counts, among the lines' uses, how far through the offers help has got.


def _offers(talk: Conversation) -> list[Line]:
    """The commands whose first rule that holds is not a refusal, the state's own first."""
    works: dict[str, bool] = {}
    for rule in talk.content.chart.rules(talk.state):
        undecided = rule.on not in works and f"offer.{rule.on}" in talk.content.lines
        if undecided and (rule.when is None or rule.when(talk)):
            works[rule.on] = rule.refusal is None
    return [Line(f"offer.{intent}") for intent, accepted in works.items() if accepted]


def give_hint(talk: Conversation) -> None:
    if talk.question and talk.question.hint:
        talk.say(talk.question.hint)


def give_help(talk: Conversation) -> None:
    """A few commands each time, so that asking again brings others."""
    give_hint(talk)
    offers, first = _offers(talk), talk.line_uses.get(_HELPED, 0)
    first = first if first < len(offers) else 0
    talk.line_uses[_HELPED] = first + MOST_OPTIONS
    quoted = (Line("quoted", words=offer) for offer in offers[first : first + MOST_OPTIONS])
    talk.say(Line("help.also", phrases=one_of(quoted)))


def nudge(talk: Conversation) -> None:
    talk.say(Line("nudge"))
    talk.reply.repeatable = False


def offer_help(talk: Conversation) -> None:
    give_hint(talk)
    talk.say(Line("help.offer"))
    talk.ask_in_full()
    talk.noise_is_welcome = True
    talk.reply.repeatable = False


def repeat(talk: Conversation) -> None:
    if talk.question:  # With none, what was being told is told again anyway.
        talk.say(*talk.told)
        talk.ask_in_full()


def hush(talk: Conversation) -> None:
    talk.reply.asking = Asking.NOT_AGAIN
    talk.reply.repeatable = False


def tell_rules(talk: Conversation) -> None:
    talk.say(Line(f"rules.{talk.match.setup.variant}"))
