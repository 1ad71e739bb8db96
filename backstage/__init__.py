"""All that a student need not read. docs/code.md says what each file does."""
