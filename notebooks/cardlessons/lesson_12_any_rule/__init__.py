"""Lesson 12 · Any rule at all."""
