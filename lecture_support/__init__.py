"""What a lecture needs and a student can skip: the screen, the flags, the workers and the files."""
