"""Lesson 10 · Showdowns."""
