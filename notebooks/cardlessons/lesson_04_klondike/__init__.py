"""Lesson 04 · Real Klondike."""
