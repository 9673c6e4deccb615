"""The pages of a campaign's notebook, in any game."""
