"""The names of Warhammer's notions."""

from escarmouche.common.vocabulary import Vocabulary

ALIGNMENTS = Vocabulary("warhammer", "alignment")
HANDS = Vocabulary("warhammer", "hand")
HAZARDS = Vocabulary("warhammer", "hazard")
ITEM_KINDS = Vocabulary("warhammer", "item_kind")
ITEM_STATES = Vocabulary("warhammer", "item_state")
LANGUAGES = Vocabulary("warhammer", "language")
LOCATIONS = Vocabulary("warhammer", "location")
MATERIALS = Vocabulary("warhammer", "material")
MISSILE_TYPES = Vocabulary("warhammer", "missile_type")
PARENTAGES = Vocabulary("warhammer", "parentage")
PSYCHOLOGY = Vocabulary("warhammer", "psychology")
RACES = Vocabulary("warhammer", "race")
SCORES = Vocabulary("warhammer", "score")
SCORE_NAMES = Vocabulary("warhammer", "score_name")
SEXES = Vocabulary("warhammer", "sex")
SIZES = Vocabulary("warhammer", "size")
SPECIALITIES = Vocabulary("warhammer", "speciality")
