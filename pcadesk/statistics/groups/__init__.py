"""Tests of whether known groups differ."""
