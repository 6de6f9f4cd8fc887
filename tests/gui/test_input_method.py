"""Linux desktops that type Chinese through Fcitx."""

import os

import pytest

from pcadesk.gui import system

PORTAL = {"QT_IM_MODULES": "fcitx;ibus", "IBUS_USE_PORTAL": "1"}


@pytest.mark.parametrize(
    ("desktop", "added"),
    [
        ({"QT_IM_MODULE": "fcitx"}, PORTAL),
        ({"XMODIFIERS": "@im=fcitx5"}, PORTAL),
        ({"QT_IM_MODULE": "fcitx", "QT_IM_MODULES": "wayland"}, {"IBUS_USE_PORTAL": "1"}),
        ({"QT_IM_MODULE": "ibus", "XMODIFIERS": "@im=fcitx"}, {}),
        ({}, {}),
    ],
)
def test_fcitx_is_reached_through_the_portal_of_ibus(monkeypatch, desktop, added):
    monkeypatch.setattr(os, "environ", dict(desktop))
    system.reach_fcitx()
    assert os.environ == desktop | added
