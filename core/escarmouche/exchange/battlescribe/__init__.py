"""BattleScribe and New Recruit catalogues, game systems and rosters, from 1.15 to 2.03."""
