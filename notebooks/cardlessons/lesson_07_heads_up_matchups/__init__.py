"""Lesson 07 · Heads-up matchups."""
