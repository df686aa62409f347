"""What Canvas, Moodle and a roster hand out and take back."""

from teachkit.platforms._feedback import sent_back
from teachkit.platforms._gradebook import Gradebook, Person, comparable
from teachkit.platforms._owners import owner, read_gradebook, sender_of
from teachkit.platforms._table import Table, inert, mark_text, number, plain, read_table, write_table
from teachkit.platforms._uploads import Uploads
