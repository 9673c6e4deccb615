"""Warhammer JdR, first edition, with its house rules."""
