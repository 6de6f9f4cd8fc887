"""Results as pictures: a set with a row for each, and one picture that is compressed."""
