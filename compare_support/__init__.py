"""What compare_runs.py stands on: every way in makes one table, and that makes the runs."""
