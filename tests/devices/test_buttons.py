import os
import pty
import sys
import termios
import threading

import gpiozero
import pytest

from voice_game.core.errors import UserError
from voice_game.devices.buttons import Presses, any_key, gpio_button


def test_a_button_to_ground_counts_when_it_goes_down(pins):
    contacts = []
    with gpio_button(17, lambda: contacts.append("down")):
        assert contacts == []
        pins.pin(17).drive_low()
        assert contacts == ["down"]
        pins.pin(17).drive_high()
    assert contacts == ["down"]


def test_a_pin_that_is_taken_gets_a_plain_message(pins):
    with gpiozero.LED(17), pytest.raises(UserError, match="GPIO 17"), gpio_button(17, print):
        pass


def test_without_gpiozero_the_message_names_the_extra(monkeypatch):
    monkeypatch.setitem(sys.modules, "gpiozero", None)
    with pytest.raises(UserError, match="install gpio"), gpio_button(17, print):
        pass


@pytest.mark.parametrize(
    ("contacts", "presses"),
    [([0, 0.01, 0.03], 1), ([0, 0.5, *(0.5 + n / 30 for n in range(90))], 1), ([0, 1, 2], 3)],
    ids=["rattled", "held down", "pressed three times"],
)
def test_contacts_close_together_are_one_press(contacts, presses):
    counted = []
    button = Presses(lambda: counted.append("press"), clock=iter(contacts).__next__)
    for _ in contacts:
        button.contact()
    assert len(counted) == presses


@pytest.mark.parametrize("key", [b" ", b"\n", b"\x1b[A", "é".encode(), b"\x04", b"\x13", b"\x1a"])
def test_any_key_counts_with_no_enter_and_the_terminal_is_restored(key, monkeypatch):
    keyboard, terminal = pty.openpty()
    before, pressed = termios.tcgetattr(terminal), threading.Event()
    with os.fdopen(terminal) as standard_input, os.fdopen(keyboard):
        monkeypatch.setattr(sys, "stdin", standard_input)
        with any_key(pressed.set):
            os.write(keyboard, key)
            assert pressed.wait(10)
        assert termios.tcgetattr(terminal) == before
