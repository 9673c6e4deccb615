"""The printed pages of Bloodlust."""
