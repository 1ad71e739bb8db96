"""What a student need not read. Nothing in this package is public: it may change at any time.

Its four rooms are `stage`, `files`, `experiment` and `results`. docs/code.md maps them.
"""
