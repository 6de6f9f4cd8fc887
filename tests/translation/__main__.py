"""Brings each catalogue in resources/languages up to date with the source, and compiles it."""

from tests.translation import catalogues

messages = catalogues.marked()
for path in catalogues.files():
    catalogues.renew(path, messages)
    waiting = sum(not all(catalogues.forms(each.string)) for each in catalogues.read(path) if each.id)
    print(f"{path.name}: {waiting} of {len(messages)} messages are untranslated.")
