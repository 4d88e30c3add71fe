from typing import Any

from django.db.models import Model


def save_fields(row: Model, **values: Any) -> None:
    """Writes only these columns and, unlike `QuerySet.update`, moves the campaign's version."""
    for name, value in values.items():
        setattr(row, name, value)
    row.save(update_fields=list(values))
