"""The names of Bloodlust's notions."""

from escarmouche.common.vocabulary import Vocabulary

ALL_SKILLS = Vocabulary("bloodlust", "skill", "other_skill")
CHARACTERISTICS = Vocabulary("bloodlust", "characteristic")
CHARGES = Vocabulary("bloodlust", "charge")
DESIRES = Vocabulary("bloodlust", "desire")
FIGURES = Vocabulary("bloodlust", "figure")
FLAGS = Vocabulary("bloodlust", "flag")
LOCATIONS = Vocabulary("bloodlust", "location")
MOVES = Vocabulary("bloodlust", "move")
OTHER_SKILLS = Vocabulary("bloodlust", "other_skill")
OUTCOMES = Vocabulary("bloodlust", "outcome")
PARTS = Vocabulary("bloodlust", "part")
PHASES = Vocabulary("bloodlust", "phase")
POWER_TABLES = Vocabulary("bloodlust", "power_table")
POWER_KINDS = Vocabulary("bloodlust", "power_kind")
PURPOSES = Vocabulary("bloodlust", "purpose")
RANGES = Vocabulary("bloodlust", "range")
SKILLS = Vocabulary("bloodlust", "skill")
SKILL_CODES = Vocabulary("bloodlust", "skill_code")
TABLES = Vocabulary("bloodlust", "table")
TRAITS = Vocabulary("bloodlust", "trait")
