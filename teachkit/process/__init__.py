"""A process of its own that runs notebook code, within limits, and hands answers back as data."""

from teachkit.process._data import RECORDING, from_data, is_usable, to_data
from teachkit.process._sandbox import Sandbox
from teachkit.process._session import Session, Stopped
