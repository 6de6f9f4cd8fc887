"""The methods paragraph: what was really done, in the words of a paper."""
