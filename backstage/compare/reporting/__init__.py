"""Step 3: from the verdicts to text, tables and JSON."""
