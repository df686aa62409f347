"""A class's marks: keeping them, taking more in, and writing what goes back."""

from teachkit.marks._batch import Job, grade
from teachkit.marks._marking_page import MarkingPage, marking_notebook
