"""What Canvas, Moodle and a roster hand out and take back."""

from teachkit.platforms._gradebook import Gradebook, Person, comparable
from teachkit.platforms._table import Table, inert, number, plain, read_table, shown, write_table
from teachkit.platforms._uploads import Uploads, sender_of
