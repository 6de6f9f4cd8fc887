"""Widgets, small dialogs and styling that know nothing of the open project."""
