"""Looking at a trained model and its marks, so that the lecture says nothing false of them."""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from backstage.common.words import BadInput
from backstage.lecture.runs import Marks


def layers_of(model: Any) -> list[str]:
    """The class of each module in a torch model that holds no other modules."""
    return [type(module).__name__ for module in model.modules() if not list(module.children())]


def has_diverged(model: Any) -> bool:
    """Whether any weight has become infinite or NaN."""
    return not all(weights.isfinite().all() for weights in model.parameters())


def checked_marks(values: ArrayLike, examples: int) -> Marks:
    """Refuse anything else: as booleans, a list of losses would be all True, and so 100%."""
    marks = np.asarray(values)
    if marks.size != examples or not np.isin(marks, (0, 1)).all():
        raise BadInput(
            "`predictions` must return a mark for each test example: 1 if the model is right, and "
            "0 if it is wrong. For F1 or a loss, see docs/your-results.md."
        )
    return marks.astype(bool).ravel()
