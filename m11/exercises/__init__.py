"""Le correcteur des exercices."""

from m11.exercises.checker import Checker, Feedback, check

__all__ = ["Checker", "Feedback", "check"]
