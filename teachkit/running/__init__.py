"""Running one submitted notebook, and scoring what it gives."""

from teachkit.running._damaged import LARGEST_FILE, decoded
from teachkit.running._runner import Runner
from teachkit.running._scoring import Finding, RunReport, mark_file
from teachkit.running._submission import lacks_its_master, read_submission
