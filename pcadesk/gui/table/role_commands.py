"""Moved to gui/app/role_commands.py."""

from pcadesk.gui.app.role_commands import MEANINGS, give_role, offer_roles

__all__ = ["MEANINGS", "give_role", "offer_roles"]
