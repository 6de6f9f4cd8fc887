"""The Figure, and all the layout that screen and paper share. It knows no renderer."""
