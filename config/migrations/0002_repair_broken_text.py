"""Release 0.3 could store half of an emoji from a file, which SQLite takes and PostgreSQL and UTF-8 do not."""

import re
from typing import Any

from django.db import migrations, models
from django.db.models.functions import Cast

BROKEN = re.compile("[\0\ud800-\udfff]")
ESCAPED = r"\\u(0000|d[89a-f])"  # As JSON is stored. A whole emoji matches too.


def repaired(value: Any) -> Any:
    """Replaces rather than removes, so that no name becomes empty and no list changes its length."""
    if isinstance(value, dict):
        return {repaired(key): repaired(each) for key, each in value.items()}
    if isinstance(value, list):
        return [repaired(each) for each in value]
    return BROKEN.sub("\ufffd", value) if isinstance(value, str) else value


def repair_json_columns(apps: Any, schema_editor: Any) -> None:
    if schema_editor.connection.vendor != "sqlite":
        return
    for model in apps.get_models():
        rows = model._base_manager.using(schema_editor.connection.alias)
        for field in model._meta.concrete_fields:
            if isinstance(field, models.JSONField):
                suspects = rows.alias(as_text=Cast(field.name, models.TextField())).filter(
                    as_text__regex=ESCAPED
                )
                for pk, value in suspects.values_list("pk", field.name):
                    if repaired(value) != value:
                        rows.filter(pk=pk).update(**{field.name: repaired(value)})


class Migration(migrations.Migration):
    dependencies = [
        ("config", "0001_initial"),
        ("characters", "0010_minor_steps"),
        ("competencies", "0001_initial"),
        ("mastery", "0001_initial"),
        ("percentile", "0001_initial"),
    ]

    operations = [migrations.RunPython(repair_json_columns, migrations.RunPython.noop)]
