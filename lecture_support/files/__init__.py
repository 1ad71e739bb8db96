"""Users' files: reading them into records, and writing without losing any. Nothing of runs."""
