"""The one kind of widget, and its controls. Importing this loads Jupyter's widget libraries."""

from teachkit.panels._controls import Button, Buttons, Menu, Slider, State, Text, Tick
from teachkit.panels._guess import guess
from teachkit.panels._panel import Panel
