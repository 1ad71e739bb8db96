"""Step 1: from any input to a tidy table, with a row for each score. Start at read_input.py."""
