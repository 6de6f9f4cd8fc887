"""The main window: its layout, menus, tabs and status bar."""
