"""What both programs use: words, narration, plots, the handout, the command line and CSV."""
