"""The names of Alter'Rag's notions."""

from escarmouche.common.vocabulary import Vocabulary

ARMY_TYPES = Vocabulary("alterrag", "army_type")
CARD_VALUES = Vocabulary("alterrag", "card_value")
FORMATIONS = Vocabulary("alterrag", "formation")
RANKS = Vocabulary("alterrag", "rank")
ROLES = Vocabulary("alterrag", "role")
SIZES = Vocabulary("alterrag", "size")
STATUSES = Vocabulary("alterrag", "status")
TRAITS = Vocabulary("alterrag", "trait")
VIOLATIONS = Vocabulary("alterrag", "violation")
ABILITIES = Vocabulary("alterrag", "ability")
ABILITY_RULES = Vocabulary("alterrag", "ability_rule")
BASES = Vocabulary("alterrag", "base")
FORMATION_RULES = Vocabulary("alterrag", "formation_rule")
BATTLE_FLAGS = Vocabulary("alterrag", "battle_flag")
PURPOSES = Vocabulary("alterrag", "purpose")
RANGES = Vocabulary("alterrag", "range")
TABLES = Vocabulary("alterrag", "table")
REMINDERS = Vocabulary("alterrag", "reminder")
REMINDER_TITLES = Vocabulary("alterrag", "reminder_title")
