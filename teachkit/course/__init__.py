"""A course: a folder with a course.toml. Reading one, and handing it out."""

from teachkit.course._contents import CONTENTS, Course, Stock, lesson_number, read_course
from teachkit.course._copying import copy_course, place_for, source_for
from teachkit.course._handout import Handout, edition, hand_out
from teachkit.course._links import source
from teachkit.course._modules import fault_in, lesson_names, modules_of
