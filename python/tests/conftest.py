import signal

import pytest


@pytest.fixture(autouse=True)
def ctrl_c_raises():
    """A process in the background ignores Ctrl-C, and CP-SAT takes the handler away when it solves."""
    signal.signal(signal.SIGINT, signal.default_int_handler)
