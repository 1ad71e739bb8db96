"""Settings and flags, the corpus, workers, remembered runs, the record, saving."""
