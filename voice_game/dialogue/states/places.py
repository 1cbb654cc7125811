"""The states that the rules of several files go to."""

ASLEEP = "asleep"
SETUP = "awake.setup"
GAME = "awake.game"

HELLO = f"{SETUP}.hello"
PLAN = f"{SETUP}.plan"
GAME_OVER = f"{SETUP}.play-again"
CARRY_ON = "awake.carry-on"
BACK = "repair.back"
THINKING = "repair.thinking"
WHO_LEAVES = "repair.who-leaves"
PICK = "repair.pick"
