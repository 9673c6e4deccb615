"""The Warhammer sheet and its dialogs."""
