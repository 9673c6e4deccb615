"""Events: their terms, the lists handed in, and the verdicts."""
