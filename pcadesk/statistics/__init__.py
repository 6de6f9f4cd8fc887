"""Tests, intervals and limits of a fit."""
