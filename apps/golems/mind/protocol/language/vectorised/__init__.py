"""Evaluating expressions over a whole history at once. It agrees with `streaming`."""

from apps.golems.mind.protocol.language.vectorised.evaluator import Evaluator
from apps.golems.mind.protocol.language.vectorised.prices import Prices
from apps.golems.mind.protocol.language.vectorised.windows import Floats, Whole

__all__ = ["Evaluator", "Floats", "Prices", "Whole"]
