from typing import Any

from django.db.models import Model


def save_fields(row: Model, **values: Any) -> None:
    """Sets these fields and writes only their columns, so that no one else's change is overwritten."""
    for name, value in values.items():
        setattr(row, name, value)
    row.save(update_fields=list(values))
