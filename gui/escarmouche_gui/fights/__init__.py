"""What the fights of every game share: dice prompts, overrides, the log and the ending."""
