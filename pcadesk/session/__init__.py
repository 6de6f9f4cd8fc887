"""The one mutable object: the history of Projects, the selection and the latest Result."""
