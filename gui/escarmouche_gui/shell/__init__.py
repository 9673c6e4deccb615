"""The main window: library, tabs, menus and printing."""
