"""Waiting for something that another thread or process will do."""

import time


def wait_until(happened, within=60.0):
    deadline = time.monotonic() + within
    while not happened():
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.02)
