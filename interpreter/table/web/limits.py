"""What a browser may ask of the server. docs/browser.md states the same figures."""

import time

MESSAGE_BYTES = 16_384  # of a message on a socket, or the body of a request
MESSAGES_A_SECOND, MESSAGE_BURST = 20, 100  # for each socket
REQUESTS_A_SECOND, REQUEST_BURST = 20, 500  # for each address; the page's files and pictures are not counted
TABLES = 1_000
IDLE_DAYS = 30  # after which an unfinished table may make room for a new one
SOCKETS = 1_000
SOCKETS_FOR_A_LINK = 30
UNSENT_MESSAGES = 500  # a browser further behind is dropped, and catches up when it connects again
NAME_LENGTH, NOTE_LENGTH = 24, 2_000
PICTURE_BYTES, ALL_PICTURES_BYTES = 2_000_000, 50_000_000


class Refusal(Exception):
    """Says why to the browser, which shows it."""

    def __init__(self, message: str, status: int = 400) -> None:
        super().__init__(message)
        self.status = status


class RateLimit:
    """A token bucket."""

    def __init__(self, each_second: float, burst: int) -> None:
        self.each_second = each_second
        self.burst = burst
        self.left = float(burst)
        self.checked = time.monotonic()

    def spend(self) -> bool:
        now = time.monotonic()
        self.left, self.checked = min(self.burst, self.left + (now - self.checked) * self.each_second), now
        if self.left < 1:
            return False
        self.left -= 1
        return True
