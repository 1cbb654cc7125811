"""The states that other modules need to name."""

ASLEEP = "asleep"
SETUP = "awake.setup"
GAME = "awake.game"

HELLO = f"{SETUP}.hello"
PLAN = f"{SETUP}.plan"
GAME_OVER = f"{SETUP}.play-again"
CARRY_ON = "awake.carry-on"
BACK = "repair.back"
PICK = "repair.pick"


def is_within(state: str, place: str) -> bool:
    return state == place or state.startswith(f"{place}.")
