"""Lesson 14 · A model of your own."""
