"""Records into runs, and runs into a report."""
