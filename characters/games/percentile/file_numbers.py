"""The ranges of numbers, in our files and in Foundry's."""

from typing import Annotated

from pydantic import Field

from characters.core import limits

Score = Annotated[int, Field(ge=-limits.STORED_SCORE, le=limits.STORED_SCORE)]


Ml = Annotated[int, Field(ge=0, le=limits.ML)]
