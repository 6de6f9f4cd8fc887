"""Project files in the window: opening, saving, and keeping unsaved work safe."""
