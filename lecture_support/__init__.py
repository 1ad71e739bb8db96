"""What the lecture is built on. A student can skip it; docs/code.md says what each file does."""
