"""A fixture that stands in for a Pi's pins."""

import time

import gpiozero
import pytest
from gpiozero.pins.mock import MockFactory


@pytest.fixture
def pins(monkeypatch):
    factory = MockFactory()
    monkeypatch.setattr(gpiozero.Device, "pin_factory", factory)
    yield factory
    factory.reset()


def press(pins):
    time.sleep(0.7)  # Any sooner, and it would count as part of the last press.
    pins.pin(17).drive_low()
    pins.pin(17).drive_high()
