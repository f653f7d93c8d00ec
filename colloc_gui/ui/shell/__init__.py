"""The frame around the views: main window, start screen, menus and help."""
