"""The Warhammer tables and the bestiary."""
