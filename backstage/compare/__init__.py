"""What compare_runs.py is built on. docs/code.md says which files serve each of its four steps."""
