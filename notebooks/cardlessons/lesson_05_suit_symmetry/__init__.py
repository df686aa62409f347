"""Lesson 05 · Suit symmetry."""
