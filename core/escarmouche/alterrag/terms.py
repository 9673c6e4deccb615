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
