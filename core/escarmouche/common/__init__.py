"""What every game shares: dice, texts, explained values and findings."""
