"""A noise that keeps coming back must not keep the narrator from finishing."""

from voice_game.turn_taking.floor import Floor


def gives_way_to_a_bark(floor):
    floor.advance(0.02, talk=True, loudness=-20, in_utterance=False, narrating=True)
    given = floor.given
    for _ in range(250):
        floor.advance(0.02, talk=False, loudness=-60, in_utterance=False, narrating=True)
    return given


def test_the_narrator_talks_on_through_it_until_the_next_turn():
    floor = Floor()
    stops = [gives_way_to_a_bark(floor) for _ in range(20)]
    assert stops[0]
    assert not any(stops[10:])
    floor.new_turn()
    assert gives_way_to_a_bark(floor)
