"""Lesson 06 · Burnside's lemma."""
