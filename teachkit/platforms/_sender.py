"""What a platform's name for a file says."""

from typing import NamedTuple


class Sender(NamedTuple):
    number: str = ""  # Canvas's user ID, or Moodle's participant
    late: bool = False
    sequence: int = 0  # Canvas numbers the files as they arrive
    prefix: str = ""  # a file sent back under this prefix reaches the student
    original: str = ""  # the student's own name for it
