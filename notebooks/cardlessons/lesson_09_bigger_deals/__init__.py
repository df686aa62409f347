"""Lesson 09 · Bigger deals."""
