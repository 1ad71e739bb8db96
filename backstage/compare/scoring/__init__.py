"""Step 2: from the tidy table to the runs of each setting. Start at score_runs.py."""
