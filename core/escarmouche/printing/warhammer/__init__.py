"""The printed pages of Warhammer."""
