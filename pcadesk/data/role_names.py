"""What the roles of columns are called where they are shown."""

from pcadesk.base.translation import tr_as
from pcadesk.data.roles import Role

ROLE_NAMES = {
    Role.VARIABLE: tr_as("a role", "variable"),
    Role.CATEGORY: tr_as("a role", "category"),
    Role.LABEL: tr_as("a role", "label"),
    Role.GROUP: tr_as("a role", "group"),
    Role.SUPPLEMENTARY: tr_as("a role", "supplementary"),
    Role.WEIGHT: tr_as("a role", "weight"),
    Role.IGNORED: tr_as("a role", "ignored"),
}
