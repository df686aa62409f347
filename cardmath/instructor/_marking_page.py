"""What the notebook that `cardmath mark` writes imports."""

from teachkit.marks import MarkingPage
