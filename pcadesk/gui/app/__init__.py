"""What every part of the window is handed: the context, its jobs and the running fit."""
