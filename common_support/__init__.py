"""What both programs use: wording, narration, plots, the handout, the command line and CSV."""
