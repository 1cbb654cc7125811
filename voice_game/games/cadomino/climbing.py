"""What each card does to a child's place on the ladder, and how she is told."""

from dataclasses import replace

from voice_game.core.speech import Line
from voice_game.games.cadomino.notes import CadominoScene


def note_result(scene: CadominoScene, seat: int, *, right: bool) -> None:
    """A card from below her rung, as in a race with a younger child, cannot lift her."""
    match = scene.match
    if (climb := match.setup.players[seat].climb) is None or match.notes.practice:
        return
    if not right:
        scene.set_climb(seat, climb.after(result=False))
    elif match.position.current.rung >= climb.rung:
        scene.set_climb(seat, climb.after(None if match.notes.helped else True))


def note_giving_up(scene: CadominoScene) -> None:
    """In a race among children, nobody knows whose miss it is."""
    position, players = scene.match.position, scene.match.setup.players
    is_theirs = position.current.seat
    seats = [s for s, p in enumerate(players) if not p.computer and is_theirs in (None, s)]
    if position.card_is_open and len(seats) == 1:
        note_result(scene, seats[0], right=False)


def has_news(scene: CadominoScene) -> bool:
    return any(player.climb and player.climb.news for player in scene.match.setup.players)


def tell_news(scene: CadominoScene) -> None:
    """Just before her next card, so that she knows what is coming."""
    card = scene.match.position.current
    for seat, player in enumerate(scene.match.setup.players):
        if (climb := player.climb) and climb.news and card.seat in (None, seat):
            way = f"up.to_{climb.rung}" if climb.news > 0 else "down"
            scene.say(Line(f"cadomino.ladder.{way}", player=player.name))
            if climb.news > 0 and card.rung == climb.rung:
                scene.say(Line(f"cadomino.ladder.rung_{climb.rung}"))
            scene.set_climb(seat, replace(climb, news=0))
