"""Help, nudges and the rules. Help names only what the machine would act on right now."""

from voice_game.core.speech import Line, one_of
from voice_game.core.statechart import MOST_OPTIONS
from voice_game.dialogue.chart import Tag
from voice_game.dialogue.scene import Asking, FullScene


def _offer(scene: FullScene, intent: str) -> Line | None:
    key = f"offer.{intent}"
    key = scene.own_or_shared(key) if Tag.GAME in scene.topic.tags else key
    return Line(key) if key in scene.content.lines else None


def _offers(scene: FullScene) -> list[Line]:
    """The commands whose first rule that holds is not a refusal, the state's own first."""
    works: dict[str, bool] = {}
    for rule in scene.machine.here.rules:
        undecided = rule.on not in works and _offer(scene, rule.on)
        if undecided and (rule.when is None or rule.when(scene)):
            works[rule.on] = rule.refusal is None
    return [offer for intent, ok in works.items() if ok and (offer := _offer(scene, intent))]


def give_hint(scene: FullScene) -> None:
    if scene.question and scene.question.hint:
        scene.say(scene.question.hint)


def give_help(scene: FullScene) -> None:
    """A few commands each time, so that asking again brings others."""
    give_hint(scene)
    offers, first = _offers(scene), scene.counters.help_from
    first = first if first < len(offers) else 0
    scene.counters.help_from = first + MOST_OPTIONS
    quoted = (Line("quoted", words=offer) for offer in offers[first : first + MOST_OPTIONS])
    scene.say(Line("help.also", phrases=one_of(quoted)))


def nudge(scene: FullScene) -> None:
    scene.say(Line("nudge"))
    scene.ask_briefly()
    scene.draft.repeatable = False


def offer_help(scene: FullScene) -> None:
    give_hint(scene)
    if scene.can.sounds:
        scene.say(Line("help.offer"))
        scene.picking.invited = True
    scene.ask_in_full()
    scene.draft.repeatable = False


def repeat(scene: FullScene) -> None:
    if scene.question:  # With none, what was being told is told again anyway.
        scene.say(*scene.told)
        scene.ask_in_full()


def hush(scene: FullScene) -> None:
    scene.draft.asking = Asking.NOT_AGAIN
    scene.draft.repeatable = False


def own_up(scene: FullScene) -> None:
    """Twice running, she may be trying to answer, so she is told how."""
    scene.say(Line("no_answer"))
    if scene.counters.unanswered:
        give_hint(scene)
    scene.counters.unanswered += 1


def is_stuck(scene: FullScene) -> bool:
    """It is "I don't know", and not a call for help of any kind."""
    return "with" in scene.slots


def tell_rules(scene: FullScene) -> None:
    scene.say(scene.content.menu[scene.match.setup.variant].line("rules"))


def tell_whose_turn(scene: FullScene) -> None:
    player = scene.question.player if scene.question else None
    scene.say(Line("whose_turn", player=player.name) if player else Line("anyone"))
